# Builds the runtime in the working directory, where there is no CMake or hpfc: make -f .../Makefile
here := $(dir $(lastword $(MAKEFILE_LIST)))
CC = mpicc
FC = mpifort
MPIEXEC = mpiexec
OPTIMIZE = -O2

sources := $(filter-out $(here)simgrid/%, $(wildcard $(here)*.c $(here)*/*.c $(here)c/*.F90))
objects := $(sources:$(here)%=objects/%.o) objects/hpfc_runtime.o

libhpfc_runtime.a: $(objects)
	rm -f $@
	$(AR) qcs $@ $^

objects/%.c.o: $(here)%.c
	@mkdir -p $(@D)
	$(CC) $(OPTIMIZE) -D_GNU_SOURCE -DHPFC_MPIEXEC='"$(MPIEXEC)"' -I$(here) -I$(here)../include \
	    -c $< -o $@

objects/%.F90.o: $(here)%.F90
	@mkdir -p $(@D)
	$(FC) -O1 -std=legacy -ffree-line-length-none -fno-frontend-optimize -Jobjects -c $< -o $@

objects/c/files.F90.o objects/c/transfers.F90.o: objects/c/shim.F90.o

objects/hpfc_runtime.o: $(here)../include/hpfc/hpfc_runtime.f90
	@mkdir -p $(@D)
	$(FC) $(OPTIMIZE) -c $< -o $@
