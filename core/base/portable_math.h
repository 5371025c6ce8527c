#pragma once

namespace evictlab {

// Built from + - * / alone, so native and WASM agree to the last bit, which libm's do not.
// The relative error is about 1e-15. std::sqrt, floor and round are exact everywhere.
double Log(double x);  // x > 0
double Exp(double x);
double Pow(double base, double exponent);  // base > 0

}  // namespace evictlab
