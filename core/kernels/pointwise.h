#pragma once

#include "core/kernels/lanes.h"

namespace gazemap {

// Matrix products over a run of pixels. For so few channels, BLAS spends half its time packing and clearing.

/// The matrix has a row for each of the input's channels.
void multiply(const Patch& input, const Patch& matrix, const Patch& output);

/// Adds the gradient of that matrix.
void add_outer_products(const Patch& input, const Patch& output_slope, const Patch& matrix_slope);

}  // namespace gazemap
