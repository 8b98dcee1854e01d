# TEMPORARY: use proofs.storage.files (for `write`: files.target(...).write)
from proofs.storage.files import certificate_text
from proofs.storage.files import write_whole as write

__all__ = ["certificate_text", "write"]
