C     Triangles, steps, empty loops, jumps, and what DO variables keep.
      PROGRAM SHAPES
      INTEGER A(20,20), V(8), I, J, N
CHPF$ DISTRIBUTE V(BLOCK)
      DO 10 I = 1, 8
   10 V(I) = I
      DO 20 N = -1, 19, 4
         DO 15 J = 1, 20
         DO 15 I = 1, 20
   15    A(I,J) = MOD(I*J + I, 13)
         CALL TRIANG(A, N)
         CALL STRIDE(A, N)
         CALL SCALAR(A, N)
         PRINT *, N, SUM(A), A(19,7), A(4,16), SUM(V)
   20 CONTINUE
      END

      SUBROUTINE TRIANG(A, N)
      INTEGER A(20,20), W(3)
      J = -7
CHPF$ UNIMODULAR (0,1), (1,0)
      DO 10 I = 2, N
      DO 10 J = MAX(2, I-5), I
         DO 5 K = 1, 3
    5    W(K) = A(I-1,J) * K
         A(I,J) = MOD(W(1) + W(3) + A(I,J-1), 53)
   10 CONTINUE
      PRINT *, I, J
      END

      SUBROUTINE STRIDE(A, N)
      INTEGER A(20,20)
      J = -7
CHPF$ UNIMODULAR (3,2), (1,1)
      DO I = N, 1, -3
         DO J = I, 18, 2
            IF (I + J .EQ. 20) CYCLE
            A(I,J+2) = MOD(A(I,J+2) + 2 * A(I,J), 47)
         END DO
      END DO
      PRINT *, I, J
CHPF$ INDEPENDENT
CHPF$ UNIMODULAR (-1)
      DO I = 1, N, 2
         A(I,1) = A(I,1) + I
      END DO
      PRINT *, I
      END

C     A skew within the outer loop keeps the order, so a value may pass.
      SUBROUTINE SCALAR(A, N)
      INTEGER A(20,20)
      LAST = 1
CHPF$ UNIMODULAR (1,0), (-2,1)
      DO 10 I = 1, N
      DO 10 J = 1, N
         IF (MOD(A(I,J), 5) .EQ. 0) GOTO 10
         LAST = MOD(3 * LAST + A(J,I), 1009)
   10 CONTINUE
      PRINT *, LAST
      END
