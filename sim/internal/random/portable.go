package random

import "math"

// The functions of package math give different last bits on different CPUs,
// and so does x*y+z where the compiler fuses it. These use only operations
// that IEEE 754 fixes, and round every product with an explicit conversion.

func exp(x float64) float64 {
	twos := math.Floor(x/math.Ln2 + 0.5)
	rest := x - float64(twos*math.Ln2)
	sum := 1.0
	for n := 14.0; n > 0; n-- {
		sum = 1 + float64(sum*rest)/n
	}
	return math.Ldexp(sum, int(twos))
}

func log(x float64) float64 {
	fraction, twos := math.Frexp(x)
	// log f = 2 artanh((f-1)/(f+1)), by its series.
	t := (fraction - 1) / (fraction + 1)
	sum := 0.0
	for n := 31.0; n > 0; n -= 2 {
		sum = 1/n + float64(sum*float64(t*t))
	}
	return float64(2*t*sum) + float64(float64(twos)*math.Ln2)
}

// normalQuantile inverts the standard normal distribution for p in (0, 1), by
// Peter Acklam's rational approximation (relative error under 1.2e-9).
func normalQuantile(p float64) float64 {
	const tail = 0.02425
	switch {
	case p > 1-tail:
		return -normalQuantile(1 - p)
	case p < tail:
		q := math.Sqrt(-2 * log(p))
		return polynomial(q, -7.784894002430293e-03, -3.223964580411365e-01, -2.400758277161838,
			-2.549732539343734, 4.374664141464968, 2.938163982698783) /
			polynomial(q, 7.784695709041462e-03, 3.224671290700398e-01, 2.445134137142996, 3.754408661907416, 1)
	}
	q := p - 0.5
	r := float64(q * q)
	return q * polynomial(r, -3.969683028665376e+01, 2.209460984245205e+02, -2.759285104469687e+02,
		1.383577518672690e+02, -3.066479806614716e+01, 2.506628277459239) /
		polynomial(r, -5.447609879822406e+01, 1.615858368580409e+02, -1.556989798598866e+02,
			6.680131188771972e+01, -1.328068155288572e+01, 1)
}

// polynomial takes its coefficients from the highest power down.
func polynomial(x float64, coefficients ...float64) float64 {
	sum := 0.0
	for _, c := range coefficients {
		sum = float64(sum*x) + c
	}
	return sum
}
