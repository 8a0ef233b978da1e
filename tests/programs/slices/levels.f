C     Multigrid levels by offset, with their sizes in COMMON, beside scratch
C     arrays that are declared for the finest level.
! test: options -O1
      PROGRAM FLO
      IMPLICIT REAL*8 (A-H,O-Z)
      PARAMETER (IDM=514,JDM=258,LW=2000000)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      COMMON /ADDR/ NW(6),NP(6),NV(6),NR(6)
      DIMENSION W(LW),P(LW/3),VOL(LW/3),WR(LW)
      READ(5,*) NX,NY,MESH,NCYC
      K=1
      L=1
      DO 10 M=1,MESH
        CALL LEVEL(NX,NY,M)
        NW(M)=K
        NP(M)=L
        K=K+4*I2*J2
        L=L+I2*J2
        CALL SETUP(W(NW(M)),P(NP(M)),VOL(NP(M)),WR(NW(M)))
   10 CONTINUE
      N=0
   20 N=N+1
      M=1
   30 CALL LEVEL(NX,NY,M)
      CALL EULER(W(NW(M)),P(NP(M)),VOL(NP(M)),WR(NW(M)),RT)
      IF(M.EQ.1.AND.MOD(N,20).EQ.0) WRITE(6,'(I5,1P2E18.9)') N,RT,P(777)
      IF(M.EQ.MESH) GOTO 40
      CALL COLLC(W(NW(M)),W(NW(M+1)),WR(NW(M+1)),IL/2+2,JL/2+2)
      M=M+1
      GOTO 30
   40 IF(M.EQ.1) GOTO 50
      M=M-1
      CALL LEVEL(NX,NY,M)
      CALL ADDX(W(NW(M)),W(NW(M+1)),WR(NW(M+1)),IL/2+2,JL/2+2)
      GOTO 40
   50 IF(N.LT.NCYC) GOTO 20
      END
      SUBROUTINE LEVEL(NX,NY,M)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      IL=NX/2**(M-1)+1
      JL=NY/2**(M-1)+1
      I2=IL+1
      J2=JL+1
      MODE=M
      END
      SUBROUTINE SETUP(W,P,VOL,WR)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      DIMENSION W(I2,J2,4),P(I2,J2),VOL(I2,J2),WR(I2,J2,4)
      DO 10 J=1,J2
      DO 10 I=1,I2
        VOL(I,J)=1+0.001D0*MOD(I+J,9)
        P(I,J)=1
        DO 10 N=1,4
        WR(I,J,N)=0
   10 W(I,J,N)=N+0.01D0*MOD(I*J,5)
      END
      SUBROUTINE EULER(W,P,VOL,WR,RT)
      IMPLICIT REAL*8 (A-H,O-Z)
      PARAMETER (IDM=514,JDM=258)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      COMMON /FLX/ DW(IDM,JDM,4),WN(IDM,JDM,4)
      DIMENSION W(I2,J2,4),P(I2,J2),VOL(I2,J2),WR(I2,J2,4)
      DO 10 N=1,4
      DO 10 J=2,JL
      DO 10 I=2,IL
   10 WN(I,J,N)=W(I,J,N)
      DO 50 K=1,4
        CALL EFLUX(W,P)
        DO 20 N=1,4
        DO 20 J=2,JL
        DO 20 I=2,IL
   20   W(I,J,N)=WN(I,J,N)+0.05D0*DW(I,J,N)/((5-K)*VOL(I,J))
        DO 30 J=2,JL
        DO 30 I=2,IL
   30   P(I,J)=0.4D0*DIM(W(I,J,4),0.1D0*(W(I,J,2)**2+W(I,J,3)**2)
     &    /W(I,J,1))
        DO 40 N=1,4
        DO 40 J=1,J2
        W(1,J,N)=W(IL,J,N)
   40   W(I2,J,N)=W(2,J,N)
   50 CONTINUE
      RT=0
      DO 60 J=2,JL
      DO 60 I=2,IL
   60 RT=RT+DW(I,J,1)**2
      END
      SUBROUTINE EFLUX(W,P)
      IMPLICIT REAL*8 (A-H,O-Z)
      PARAMETER (IDM=514,JDM=258)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      COMMON /FLX/ DW(IDM,JDM,4),WN(IDM,JDM,4)
      DIMENSION W(I2,J2,4),P(I2,J2),FS(IDM,JDM,4)
      SAVE
      DO 10 N=1,4
      DO 10 J=2,JL
      DO 10 I=1,IL
   10 FS(I,J,N)=(W(I+1,J,N)-W(I,J,N))/(P(I,J)+P(I+1,J))
      DO 20 N=1,4
      DO 20 J=2,JL
      DO 20 I=2,IL
   20 DW(I,J,N)=FS(I,J,N)-FS(I-1,J,N)
      DO 30 N=1,4
      DO 30 J=1,JL
      DO 30 I=2,IL
   30 FS(I,J,N)=(W(I,J+1,N)-W(I,J,N))/(P(I,J)+P(I,J+1))
      DO 40 N=1,4
      DO 40 J=2,JL
      DO 40 I=2,IL
   40 DW(I,J,N)=DW(I,J,N)+FS(I,J,N)-FS(I,J-1,N)
      END
      SUBROUTINE COLLC(W,WW,WWR,II2,JJ2)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      DIMENSION W(I2,J2,4),WW(II2,JJ2,4),WWR(II2,JJ2,4)
      DO 20 N=1,4
      JJ=1
      DO 20 J=2,JL,2
      JJ=JJ+1
      II=1
      DO 10 I=2,IL,2
      II=II+1
      WW(II,JJ,N)=(W(I,J,N)+W(I+1,J,N)+W(I,J+1,N)+W(I+1,J+1,N))/4
   10 WWR(II,JJ,N)=WW(II,JJ,N)
   20 CONTINUE
      END
      SUBROUTINE ADDX(W,WW,WWR,II2,JJ2)
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /LIM/ IL,JL,I2,J2,MODE
      DIMENSION W(I2,J2,4),WW(II2,JJ2,4),WWR(II2,JJ2,4)
      DO 10 N=1,4
      DO 10 J=2,JL
      DO 10 I=2,IL
   10 W(I,J,N)=W(I,J,N)+0.5D0*(WW(I/2+1,J/2+1,N)-WWR(I/2+1,J/2+1,N))
      END
