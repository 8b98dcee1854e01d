"""python -m certificates FILE|DIR...: verify certificates, and print what each proves."""

import sys

from certificates.errors import InputError, Rejected, complain, printable
from certificates.process import guarded


def main() -> int:
    # Imported here, so that Ctrl-C is quiet while NumPy loads too.
    from certificates.checker import files, verify_file

    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    status = 0
    for path in files(sys.argv[1:]):
        try:
            print(f"verified  {printable(str(path))}: {verify_file(path).text}", flush=True)
        except (InputError, Rejected) as error:
            status = max(status, complain(error))
    return status


if __name__ == "__main__":
    sys.exit(guarded(main))
