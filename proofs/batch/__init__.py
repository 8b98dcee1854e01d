"""Many searches at once, on workers that are not trusted, with a journal that outlives a kill.

running     a job: hand out tasks, verify what comes back, and record it
journal     the record
tasks       what passes between the parent and a worker
local       the workers of this machine, from `proofs.workers`
cluster     the workers of a Dask cluster
options     the command line
"""
