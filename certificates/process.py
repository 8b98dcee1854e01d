"""Exit statuses: whatever goes wrong, a command never exits with 0."""

import io
import os
import sys
from collections.abc import Callable

from certificates.errors import InputError, Rejected, complain


def guarded(command: Callable[[], int]) -> int:
    """Run a command line's work, and turn every failure into a message and an exit status."""
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Escape a character that the output's encoding lacks, as standard error does.
            sys.stdout.reconfigure(errors="backslashreplace")
        status = command()
        # Unlike sys.stdout.flush(), this allows for no standard output at all.
        print(end="", flush=True)
        return status
    except (InputError, Rejected) as error:
        return complain(error)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return complain(InputError(f"{error.filename or 'output'}: {error.strerror}"))
    except MemoryError:
        return complain(InputError("there is not enough memory for this input"))
    except Exception as error:
        complain(InputError(f"internal error, please report it: {type(error).__name__}: {error}"))
        return 4
