C     Fields in blank COMMON that routines see whole, by planes, by lines and
C     as vectors, with an index array in the same storage.
! test: options -O1
      PROGRAM ARC
      IMPLICIT REAL*8 (A-H,O-Z)
      PARAMETER (MEM=9000000)
      COMMON Z(MEM)
      COMMON /DIMS/ JMAX,KMAX,JM,KM
      COMMON /PTR/ IQ,IXY,IS,IP,IW1,IW2,IW3,IB,LAST
      DIMENSION IZ(2)
      EQUIVALENCE (Z(1),IZ(1))
      READ(5,*) JMAX,KMAX,NIT
      JM=JMAX-1
      KM=KMAX-1
      JK=JMAX*KMAX
      LAST=1
      IQ=IGET(4*JK)
      IXY=IGET(2*JK)
      IS=IGET(4*JK)
      IP=IGET(JK)
      IW1=IGET(3*JK)
      IB=IGET(JMAX)
      DO 5 I=1,LAST
    5 Z(I)=0
      DO 6 J=1,JMAX
    6 IZ(2*IB-2+J)=JMAX+1-J
      CALL INIT(Z(IQ),Z(IXY))
      IT=0
   10 IT=IT+1
      CALL STEP(Z,Z(IB))
      IF(MOD(IT,10).EQ.0) THEN
         CALL RESL2(4*JK,Z(IS),R)
         WRITE(6,'(I5,1P3E18.9)') IT,R,Z(IQ+JK/2+7),Z(IP+3*JMAX+5)
      ENDIF
      IF(IT.LT.NIT) GOTO 10
      CALL OUT(Z(IQ))
      END
      FUNCTION IGET(N)
      COMMON /PTR/ IQ,IXY,IS,IP,IW1,IW2,IW3,IB,LAST
      IGET=LAST
      LAST=LAST+N
      END
      SUBROUTINE INIT(Q,XY)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /DIMS/ JMAX,KMAX,JM,KM
      DIMENSION Q(JMAX,KMAX,4),XY(JMAX,KMAX,2)
      DO 10 K=1,KMAX
      DO 10 J=1,JMAX
        XY(J,K,1)=1+0.1*SIN(0.01D0*J)
        XY(J,K,2)=1+0.1*COS(0.02D0*K)
        DO 10 N=1,4
   10 Q(J,K,N)=N+0.01D0*MOD(J*K+N,7)
      END
      SUBROUTINE STEP(W,MAP)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /DIMS/ JMAX,KMAX,JM,KM
      COMMON /PTR/ IQ,IXY,IS,IP,IW1,IW2,IW3,IB,LAST
      DIMENSION W(*),MAP(*)
      JK=JMAX*KMAX
      CALL BC(JMAX,KMAX,W(IQ),MAP)
      CALL PRES(JMAX,KMAX,W(IQ),W(IP))
      CALL VZERO(4*JK,W(IS))
      DO 10 N=1,4
        CALL RHS(JMAX,KMAX,W(IQ+(N-1)*JK),W(IP),W(IXY),W(IS+(N-1)*JK),
     &           W(IW1))
   10 CONTINUE
      CALL SWEEPX(JMAX,KMAX,W(IS),W(IXY),W(IW1),W(IW1+JK))
      CALL SWEEPY(JMAX,KMAX,W(IS),W(IXY),W(IW1))
      CALL VADD(4*JK,0.2D0,W(IS),W(IQ))
      END
      SUBROUTINE VZERO(N,X)
      REAL*8 X(*)
      DO 1 I=1,N
    1 X(I)=0
      END
      SUBROUTINE VADD(N,A,X,Y)
      REAL*8 A,X(*),Y(*)
      DO 1 I=1,N
    1 Y(I)=Y(I)+A*X(I)
      END
      SUBROUTINE RESL2(N,X,R)
      REAL*8 R,X(N)
      R=0
      DO 1 I=1,N
    1 R=R+X(I)**2
      END
      SUBROUTINE BC(JD,KD,Q,MAP)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION Q(JD,KD,4),MAP(JD)
      DO 10 N=1,4
        DO 5 J=1,JD
    5   Q(J,1,N)=0.5D0*(Q(J,2,N)+Q(MAP(J),2,N))
        DO 6 K=1,KD
    6   Q(JD,K,N)=Q(JD-1,K,N)
   10 CONTINUE
      END
      SUBROUTINE PRES(JD,KD,Q,P)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION Q(JD,KD,4),P(JD,KD)
      DO 10 K=1,KD
      DO 10 J=1,JD
   10 P(J,K)=SQRT(ABS(0.4*(Q(J,K,4)-0.1*(Q(J,K,2)**2+Q(J,K,3)**2)
     &   /Q(J,K,1))))
      END
      SUBROUTINE RHS(JD,KD,Q,P,XY,S,F)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /DIMS/ JMAX,KMAX,JM,KM
      DIMENSION Q(JD,*),P(JD,*),XY(JD,KD,2),S(JD,*),F(JD,*)
      DO 10 K=1,KMAX
      DO 10 J=1,JM
   10 F(J,K)=(Q(J+1,K)-Q(J,K))*XY(J,K,1)/(P(J,K)+P(J+1,K))
      DO 20 K=2,KM
      DO 20 J=2,JM
   20 S(J,K)=S(J,K)+F(J,K)-F(J-1,K)
      DO 30 K=1,KM
      DO 30 J=1,JMAX
   30 F(J,K)=(Q(J,K+1)-Q(J,K))*XY(J,K,2)/(P(J,K)+P(J,K+1))
      DO 40 K=2,KM
      DO 40 J=2,JM
   40 S(J,K)=S(J,K)+F(J,K)-F(J,K-1)
      END
      SUBROUTINE SWEEPX(JD,KD,S,XY,A,B)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION S(JD,KD,4),XY(JD,KD,2),A(JD),B(JD)
      DO 30 K=2,KD-1
        DO 10 J=1,JD
   10   A(J)=0.1D0*XY(J,K,1)
        DO 20 N=1,4
   20   CALL TRI(JD,A,B,S(1,K,N))
   30 CONTINUE
      END
      SUBROUTINE TRI(N,A,B,F)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION A(N),B(N),F(N)
      B(1)=0
      DO 10 I=2,N
        D=1/(1+2*A(I)-A(I)*B(I-1))
        B(I)=A(I)*D
   10 F(I)=(F(I)+A(I)*F(I-1))*D
      DO 20 I=N-1,1,-1
   20 F(I)=F(I)+B(I)*F(I+1)
      END
      SUBROUTINE SWEEPY(JD,KD,S,XY,B)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION S(JD,KD,4),XY(JD,KD,2),B(JD,KD)
      DO 5 J=1,JD
    5 B(J,1)=0
      DO 10 K=2,KD
      DO 10 J=1,JD
        A=0.1D0*XY(J,K,2)
        D=1/(1+2*A-A*B(J,K-1))
        B(J,K)=A*D
        DO 10 N=1,4
   10 S(J,K,N)=(S(J,K,N)+A*S(J,K-1,N))*D
      DO 20 N=1,4
      DO 20 K=KD-1,1,-1
      DO 20 J=1,JD
   20 S(J,K,N)=S(J,K,N)+B(J,K)*S(J,K+1,N)
      END
      SUBROUTINE OUT(Q)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /DIMS/ JMAX,KMAX,JM,KM
      DIMENSION Q(JMAX,KMAX,4)
      WRITE(6,'(1P4E16.7)') ((Q(J,K,2),J=1,JMAX,JMAX/3),K=1,KMAX,KMAX/2)
      END
