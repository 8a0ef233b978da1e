C     Loops made of jumps, and running indices, with their final values.
C     Each routine runs with ranges that are empty, short and long.
      PROGRAM JUMPS
      DO 10 N = -2, 7, 3
         CALL COUNTS(N)
         CALL OTHERS(N)
         DO 10 M = -1, 5, 2
            CALL RUNS(N, M)
   10 CONTINUE
      END

      SUBROUTINE COUNTS(N)
      INTEGER S(12), F(12)
      COMMON /SEEN/ L
      DO 5 K = 1, 12
    5 S(K) = 0
      I = 1
   10 S(1) = 3*S(1) + I
      I = I + 1
      IF (I .LE. N) GO TO 10
      F(1) = I
      I = 0
   20 I = I + 2
      S(2) = 3*S(2) + I
      IF (N - I) 21, 21, 20
   21 F(2) = I
      I = N
   30 IF (I .LT. 1) GO TO 31
      S(3) = 3*S(3) + I
      I = I - 3
      S(3) = S(3) + 2*I
      GO TO 30
   31 F(3) = I
      I = 0
   40 I = I + 1
      IF (I .GT. N) GO TO 41
      IF (MOD(I, 3) .EQ. 0) GO TO 40
      S(4) = 3*S(4) + I
      GO TO 40
   41 F(4) = I
      I = 1
   50 S(5) = 3*S(5) + I
      IF (I .GE. N) GO TO 51
      I = I + 1
      GO TO 50
   51 F(5) = I
      I = 1
      GO TO 61
   60 S(6) = 3*S(6) + I
      I = I + 1
   61 IF (I .LE. N) GO TO 60
      F(6) = I
      I = 1
   70 IF (I .LT. N) THEN
         S(7) = 3*S(7) + I
         I = I + 1
         GO TO 70
      ELSE
         S(7) = -S(7) - I
      END IF
      F(7) = I
      I = 9
      DO WHILE (I .NE. N)
         I = I - 1
         S(8) = S(8) + I*I
      END DO
      F(8) = I
C     Two loops that start at one label
      I = 1
      J = 1
   90 S(9) = S(9) + I*J*J
      I = I + 1
      IF (I .LE. N) GO TO 90
      I = 1
      J = J + 1
      IF (J .LE. 3) GO TO 90
      F(9) = I + 10*J
C     An inner loop that leaves for the outer one's top
      J = 0
  100 J = J + 1
      IF (J .GT. N) GO TO 102
      I = 0
  101 I = I + 1
      IF (I .GT. J) GO TO 100
      S(10) = S(10) + I*J
      GO TO 101
  102 F(10) = I + 10*J
C     A counter that a function sees on both sides of its step
      L = 1
  110 S(11) = 3*S(11) + LOOK()
      L = L + 1
      S(11) = S(11) + LOOK()
      IF (L .LE. N) GO TO 110
      F(11) = L
C     A limit that moves
      I = 1
      J = N
  120 S(12) = S(12) + I*J
      I = I + 1
      J = J - 1
      IF (I .LE. J) GO TO 120
      F(12) = I
      WRITE (6, '(12I6)') S, F
      END

      FUNCTION LOOK()
      COMMON /SEEN/ L
      LOOK = L
      END

      SUBROUTINE OTHERS(N)
      X = 100
      K = 0
   10 X = X/2
      K = K + 1
      IF (K .EQ. N) GO TO 20
      IF (X - 3) 20, 10, 10
C     A loop with a second entrance
   20 I = 0
      J = 0
      IF (N .GT. 2) GO TO 31
   30 J = J + 10
   31 I = I + 1
      J = J + 1
      IF (I .LT. 4) GO TO 30
C     A step that a jump may skip
      L = 0
      M = 0
   40 M = M + 1
      IF (MOD(M, 3) .EQ. 0) GO TO 41
      L = L + 1
   41 IF (L .LT. N) GO TO 40
      WRITE (6, '(F8.3, 5I6)') X, K, I, J, L, M
      END

      SUBROUTINE RUNS(N, M)
      INTEGER A(-200:900), F(9)
      DO 5 K = -200, 900
    5 A(K) = 0
      K = M
      DO 10 I = 1, N
      DO 10 J = 1, M
         K = K + 1
   10 A(K) = A(K) + I + 2*J
      F(1) = K
C     The inner range is empty in some iterations only.
      DO 20 I = 1, N
      DO 20 J = I, M
         K = K + 2
   20 A(K) = A(K) + I*J
      F(2) = K
      K = 0
      DO 30 I = N, 1, -1
      DO 30 J = 1, I
      DO 30 L = J, I
         K = K + 1
   30 A(K) = A(K) + I - L
      F(3) = K
      L = 1
      DO 40 I = M, N, 3
         A(K) = A(K) + I
         K = K + L
   40 L = L + 2
      F(4) = K + 100*I
      F(5) = L
      LAST = N
      DO 50 I = 1, N
         A(LAST) = A(LAST) + I
   50 LAST = I
      F(6) = LAST
      K = 0
      DO 61 I = 1, N
         LOW = 2
         DO 61 J = 1, I
            LIM = J
            IF (J .EQ. I) LIM = M + 1
            DO 60 L = LOW, LIM
               K = K + 1
   60       A(K) = A(K) + L
   61 LOW = 1
      F(7) = K
      DO 70 I = 1, N
         IF (MOD(I, 2) .EQ. 0) K = K + 1
   70 A(K) = A(K) + I
      F(8) = K
      DO 80 I = 1, N
         IF (I .EQ. 1) K = K + M
         K = K + 1
   80 A(K) = A(K) + I
      F(9) = K
      L = 0
      DO 90 K = -200, 900
   90 L = MOD(3*L + A(K), 10007)
      WRITE (6, '(12I6)') N, M, L, F
      END
