C     Jumps into loops, which gfortran accepts as legacy code: from outside,
C     and from an outer loop to the label that it shares with an inner one.
      PROGRAM ENTER
      INTEGER A(8, 8), I, J, K
!HPF$ DISTRIBUTE A(*, BLOCK)
      A = 1
      K = SUM(A)
      IF (K .LT. 0) GO TO 10
      DO 10 J = 1, 8
        A(1, J) = J
   10 CONTINUE
      DO 20 I = 1, 8
        IF (A(I, 1) .LT. 0) GO TO 20
        DO 20 J = 1, 8
          A(I, J) = A(I, J) + I
   20 CONTINUE
      PRINT *, A
      END
