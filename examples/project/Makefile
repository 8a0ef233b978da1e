# An ordinary Makefile, which knows nothing of hpfc. Build it with: make FC=hpfc
FC = gfortran
FFLAGS = -O2

prog: main.o rod.o
	$(FC) $(FFLAGS) -o $@ $^

main.o: rod.o

%.o: %.f90
	$(FC) $(FFLAGS) -c $<
