C     The same calls with offsets that make their slices lie apart,
C     coincide, or overlap by an element or a column. Memory is also
C     used again with another shape and with other types.
! test: options -O1
      PROGRAM OVERLP
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      COMMON /POOL/ A(400000)
      DIMENSION LAG(5)
      READ (*, *) M, N, LAG
      DO 10 K = 1, 5
         IX = 1 + M*N
         IY = IX + LAG(K)
         CALL FILL(M, N, K, A(IX))
         CALL FILL(M, N, K + 1, A(IY))
         CALL BLEND(M, N, A(IX), A(IY))
         CALL BLEND(M, N, A(IY), A(IY))
         A(IX + M) = TOTAL(M, N, A(IX))/1024
         CALL TURN(M, N, A(IX), A(1), A(IX))
         PRINT 900, LAG(K), TOTAL(N, M, A(IX)), TOTAL(M, N, A(IY)),
     &      TOTAL(M/2, 2*N, A(IX + 3)), A(IY + 2*M)
         CALL RANKS(M, N, A(IX), A(1))
         CALL PAIRS(M/2, N, A(1), A(IX))
         PRINT 900, K, TOTAL(M, N, A(IX))
   10 CONTINUE
  900 FORMAT (I8, 1P, 4E17.8)
      END

      SUBROUTINE FILL(M, N, K, X)
      DOUBLE PRECISION X(M, N)
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 X(I, J) = MOD(I*K + J*J, 17)
      END

C     The IF keeps a serial compiler from vectorizing the loop, so its
C     answer is that of the order as written.
      SUBROUTINE BLEND(M, N, X, Y)
      DOUBLE PRECISION X(M, N), Y(M, N)
      DO 10 J = 1, N
      DO 10 I = 1, M
         IF (X(I, J) .GT. 3) Y(I, J) = MOD(X(I, J) + Y(I, J), 19D0)
   10 CONTINUE
      END

C     X and Z are the same memory, one before and one after.
      SUBROUTINE TURN(M, N, X, T, Z)
      DOUBLE PRECISION X(M, N), T(M, N), Z(N, M)
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 T(I, J) = X(I, J)
      DO 20 I = 1, M
      DO 20 J = 1, N
   20 Z(J, I) = T(I, J)
      END

      SUBROUTINE RANKS(M, N, X, IRANK)
      DOUBLE PRECISION X(M, N)
      INTEGER IRANK(M, N)
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 IRANK(I, J) = MOD(INT(X(I, J)), 5)
      END

      SUBROUTINE PAIRS(M, N, IRANK, Z)
      INTEGER IRANK(2, M, N)
      COMPLEX*16 Z(M, N)
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 Z(I, J) = Z(I, J)*DCMPLX(IRANK(1, I, J), IRANK(2, I, J))
      END

      DOUBLE PRECISION FUNCTION TOTAL(M, N, X)
      DOUBLE PRECISION X(M, N)
      TOTAL = 0
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 TOTAL = TOTAL + (1 + MOD(I + 2*J, 5))*X(I, J)
      END
