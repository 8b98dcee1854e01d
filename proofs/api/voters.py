# TEMPORARY: use proofs.explanations.voters.weighed
from proofs.explanations.voters import weighed as weighed
