// Precedes every fragment and compute shader. Texel i covers the positions from i to i + 1.

#ifdef FLAT
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform usampler2D labels;
// A texture that wraps around has sides that are powers of two, and this is each less one. Otherwise, all bits.
uniform ivec3 wrap;
#define TEXEL(cell) ((cell) & wrap).xy
#else
layout(binding = 0) uniform sampler3D image;
layout(binding = 1) uniform usampler3D labels;
#define TEXEL(cell) (cell)
#endif
layout(binding = 2) uniform usamplerBuffer swatches;
layout(binding = 3) uniform sampler2D palette;
layout(binding = 6) uniform usamplerBuffer marks;

const int brick_side = 8;

uniform ivec3 grid_size;
uniform float black;
uniform float contrast;
uniform bool any_selected;
// Hides all that is not selected.
uniform bool isolate;

// For a place that lies less than twice the size from the origin.
ivec2 wrapped(ivec2 place, ivec2 size) { return place - size * ivec2(greaterThanEqual(place, size)); }

ivec3 within_grid(ivec3 cell) { return clamp(cell, ivec3(0), grid_size - 1); }

// Outside the grid, the nearest label.
uint label_at(ivec3 cell) { return texelFetch(labels, TEXEL(within_grid(cell)), 0).r; }

bool is_selected(uint label) {
  return any_selected && texelFetch(marks, int(min(label, uint(textureSize(marks) - 1)))).r != 0u;
}

vec3 image_colour(ivec3 cell) {
  vec3 value = texelFetch(image, TEXEL(within_grid(cell)), 0).rgb;
  return clamp((mix(value, vec3(black), isnan(value)) - black) * contrast, 0.0, 1.0);
}

vec3 label_colour(uint label) {
  // A buffer texture may end after 65,536 entries.
  uint swatch = texelFetch(swatches, int(label < uint(textureSize(swatches)) ? label : label & 0xffffu)).r;
  return texelFetch(palette, ivec2(int(swatch), 0), 0).rgb;
}
