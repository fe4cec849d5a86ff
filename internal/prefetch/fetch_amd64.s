#include "textflag.h"

// func fetchLines(lines *uintptr, count int)
TEXT ·fetchLines(SB), NOSPLIT, $0-16
	MOVQ lines+0(FP), AX
	MOVQ count+8(FP), CX
next:
	MOVQ (AX), DX
	PREFETCHT1 (DX)
	ADDQ $8, AX
	DECQ CX
	JG next
	RET

// func fetchBytes(first unsafe.Pointer, count uintptr)
TEXT ·fetchBytes(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), AX
	MOVQ count+8(FP), CX
	ADDQ AX, CX
	ANDQ $-64, AX
next:
	PREFETCHT1 (AX)
	ADDQ $64, AX
	CMPQ AX, CX
	JCS next
	RET
