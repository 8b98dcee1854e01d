"""python -m certificates FILE|DIR...: verify certificates, and print what each proves."""

import sys

from certificates.checker import files, verify_file
from certificates.errors import InputError, Rejected, complain
from certificates.process import guarded
from certificates.wording import name_text


def main() -> int:
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    status = 0
    for path in files(sys.argv[1:]):
        try:
            text = verify_file(path).text
            print(f"verified  {path if str(path).isprintable() else name_text(str(path))}: {text}")
        except (InputError, Rejected) as error:
            status = max(status, complain(error))
    return status


if __name__ == "__main__":
    sys.exit(guarded(main))
