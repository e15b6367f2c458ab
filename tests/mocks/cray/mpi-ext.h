// It hides the header of Open MPI, whose extensions Cray MPICH does not have.
