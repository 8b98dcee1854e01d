"""What may be written where. No command or function writes a file in any other way.

files       writing one file whole, and never over an input or a file of another kind
kinds       how each kind of file that we write is recognised
names       the one file name that a question has in a folder
slots       saving a certificate in its place
subjects    what a statement is about, and its bounds on that
combining   the better bound of each side, from two certificates
"""

from proofs.storage.files import (
    certificate_text as certificate_text,
)  # TEMPORARY: use proofs.storage.files.certificate_text
from proofs.storage.files import (
    same_file as same_file,
)  # TEMPORARY: use proofs.storage.files.same_file
from proofs.storage.files import write_whole as write  # TEMPORARY: use proofs.storage.files.Target

__all__ = ["write"]  # TEMPORARY
