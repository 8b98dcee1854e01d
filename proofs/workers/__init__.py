"""The one way to run work elsewhere: in a worker process, which can be ended at any moment.

A search in a worker needs no polling for its time limit, cannot take its caller down, and has the
native libraries to itself: Z3 is not safe in threads, and BLAS has one thread count for a process.

    running     what callers use: one job's values as they come, or many jobs on all cores
    pool        the jobs in progress, and the idle workers that wait for the next
    process     starting and ending one worker
    serving     what a worker does
    messages    what passes between the two

The pools of multiprocessing, concurrent.futures and loky do not fit. Their workers outlive a killed
parent, they cannot end one job without the others, and a pool's worker cannot start them.
"""
