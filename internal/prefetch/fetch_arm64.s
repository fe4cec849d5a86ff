#include "textflag.h"

// func fetchLines(lines *uintptr, count int)
TEXT ·fetchLines(SB), NOSPLIT, $0-16
	MOVD lines+0(FP), R0
	MOVD count+8(FP), R1
next:
	MOVD.P 8(R0), R2
	PRFM (R2), PLDL2KEEP
	SUBS $1, R1
	BGT next
	RET

// func fetchBytes(first unsafe.Pointer, count uintptr)
TEXT ·fetchBytes(SB), NOSPLIT, $0-16
	MOVD first+0(FP), R0
	MOVD count+8(FP), R1
	ADD R0, R1
	AND $-64, R0
next:
	PRFM (R0), PLDL2KEEP
	ADD $64, R0
	CMP R1, R0
	BLO next
	RET
