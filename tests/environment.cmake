# ctest reads this before any test. Open MPI's launcher, unlike MPICH's, must be told that it may start
# more ranks than there are cores, that it shares those with other jobs, and that root may run it.
set(ENV{OMPI_MCA_rmaps_base_oversubscribe} 1)
set(ENV{OMPI_MCA_hwloc_base_binding_policy} none)
set(ENV{OMPI_ALLOW_RUN_AS_ROOT} 1)
set(ENV{OMPI_ALLOW_RUN_AS_ROOT_CONFIRM} 1)
