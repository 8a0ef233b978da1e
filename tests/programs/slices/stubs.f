C     Only the main program gives blank COMMON its length, and never uses
C     it. Sweeps copy back, in a routine that allocates from the heap.
! test: options -O1
      PROGRAM STUBS
      DOUBLE PRECISION HEAP
      COMMON HEAP(500000)
      READ (*, *) N, NSTEP
      CALL DRIVE(N, NSTEP)
      END

      SUBROUTINE DRIVE(N, NSTEP)
      DOUBLE PRECISION Z
      COMMON Z(1)
      IU = 3
      IV = IU + N*N
      CALL START(N, Z(IU))
      DO 10 K = 1, 3
         CALL JACOBI(N, NSTEP, Z(IU), Z(IV))
         CALL SHOW(IU + N*N/2 + 9, IV + 2*N + 1)
         CALL JACOBI(N - 1, NSTEP, Z(IV), Z(IU))
   10 CONTINUE
      END

      SUBROUTINE START(N, U)
      DOUBLE PRECISION U(N, N)
      DO 10 J = 1, N
      DO 10 I = 1, N
   10 U(I, J) = MOD(I*J, 11)
      END

      SUBROUTINE JACOBI(N, NSTEP, U, V)
      DOUBLE PRECISION U(N, N), V(N, N)
      DO 30 K = 1, NSTEP
         DO 10 J = 2, N - 1
         DO 10 I = 2, N - 1
   10    V(I, J) = (U(I-1, J) + U(I+1, J) + U(I, J-1) + U(I, J+1))/4
         DO 20 J = 2, N - 1
         DO 20 I = 2, N - 1
   20    U(I, J) = V(I, J)
   30 CONTINUE
      END

      SUBROUTINE SHOW(K, L)
      DOUBLE PRECISION HEAP
      COMMON HEAP(500000)
      PRINT '(2F16.10)', HEAP(K), HEAP(L)
      END
