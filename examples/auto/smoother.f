C     Columns are smoothed through a work vector that a routine fills
C     for LFILL places. Only the run can tell if that is enough: the
C     second call leaves old values in it, which later columns read.
      PROGRAM SMOOTH
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (LD = 1000)
      DIMENSION A(LD, LD), WORK(LD)
      READ (*, *) M, N
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 A(I, J) = MOD(I*J, 13)
      CALL COLUMS(LD, M, N, M, A, WORK)
      WRITE (*, 900) A(1, 1), A(M, N), WORK(M)
      CALL COLUMS(LD, M, N, M/2, A, WORK)
      WRITE (*, 900) A(1, 1), A(M, N), WORK(M)
  900 FORMAT (1P, 3E18.10)
      END

      SUBROUTINE COLUMS(LD, M, N, LFILL, A, WORK)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(LD, N), WORK(M)
      DO 10 J = 1, N
         CALL FILL(LFILL, A(1, J), WORK)
         CALL BLEND(M, WORK, A(1, J))
   10 CONTINUE
      END

      SUBROUTINE FILL(N, X, W)
      DOUBLE PRECISION X(N), W(N)
      DO 10 I = 1, N
   10 W(I) = SQRT(1 + X(I))
      END

      SUBROUTINE BLEND(N, W, X)
      DOUBLE PRECISION W(N), X(N)
      DO 10 I = 1, N
         W(I) = 0.5D0*(W(I) + X(I))
         X(I) = W(I) + SIN(X(I))
   10 CONTINUE
      END
