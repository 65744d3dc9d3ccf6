// Colours a slice in cells, each a texel or, where texels are smaller, a pixel. That leaves slice.frag one
// read for each pixel, which matters under software OpenGL. The cells wrap around their texture.

layout(local_size_x = 8, local_size_y = 8) in;
// The fill's colour, with a bit in its top byte for each side that is an edge; and the edges' colour and width.
layout(binding = 0, rg32ui) uniform writeonly uimage2D cells;

// The cells to colour.
uniform ivec3 first_cell;
uniform ivec3 cell_count;
// The texel position of the first cell's bottom left corner, and the step from cell to cell.
uniform vec3 origin;
uniform vec3 right;
uniform vec3 up;
// Along each side of a cell. More than one keeps a shrunken image from shimmering.
uniform int samples;
uniform float opacity;
uniform bool outlines;

ivec3 texel_at(vec2 point) { return ivec3(floor(origin + point.x * right + point.y * up)); }

bool is_shown(uint label) { return label != 0u && (!isolate || is_selected(label)); }

vec3 fill_at(vec2 point) {
  vec3 under = image_colour(texel_at(point));
  uint label = label_at(texel_at(point));
  if (!is_shown(label)) return under;
  // The tint follows the image's brightness a little, so that its detail shows through a strong overlay.
  float brightness = mix(0.6 + 0.4 * dot(under, vec3(1.0 / 3.0)), 1.0, opacity * opacity);
  float strength = !any_selected || is_selected(label) ? opacity : 0.6 * opacity;
  // White would wash the tint out.
  return mix(under * (1.0 - 0.35 * strength * under), label_colour(label) * brightness, strength);
}

void main() {
  if (any(greaterThanEqual(ivec3(gl_GlobalInvocationID), cell_count))) return;
  vec2 corner = vec2(gl_GlobalInvocationID.xy);
  vec3 fill = vec3(0.0);
  for (int index = 0; index < samples * samples; ++index) {
    fill += fill_at(corner + (vec2(float(index % samples), float(index / samples)) + 0.5) / float(samples));
  }
  uvec2 cell = uvec2(packUnorm4x8(vec4(fill / float(samples * samples), 0.0)), 0u);

  vec2 centre = corner + 0.5;
  uint label = label_at(texel_at(centre));
  bool chosen = is_selected(label);
  if (is_shown(label) && (outlines || chosen)) {
    const vec2 sides[4] = vec2[4](vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0));
    for (int side = 0; side < 4; ++side) {
      if (label_at(texel_at(centre + sides[side])) != label) cell.x |= 1u << uint(24 + side);
    }
    cell.y = packUnorm4x8(chosen ? vec4(1.0) : vec4(label_colour(label), 0.0));
  }
  imageStore(cells, (first_cell.xy + ivec2(corner)) & (imageSize(cells) - 1), uvec4(cell, 0u, 0u));
}
