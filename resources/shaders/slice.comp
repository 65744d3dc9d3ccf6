// Colours a slice in cells, each a texel or, where texels are smaller, a pixel. That leaves slice.frag one
// read for each pixel, which matters under software OpenGL. The cells wrap around their texture.

layout(local_size_x = 8, local_size_y = 8) in;
// The fill's colour, with a bit in its top byte for each side that is an edge; and the edges' colour and width.
layout(binding = 0, rg32ui) uniform writeonly uimage2D cells;

// The cells to colour, and where the first lies in the texture.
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

vec3 tinted(vec3 under, vec3 tint, float strength) {
  // The tint follows the image's brightness a little, so that its detail shows through a strong overlay.
  float brightness = mix(0.6 + 0.4 * dot(under, vec3(1.0 / 3.0)), 1.0, opacity * opacity);
  // White would wash the tint out.
  return mix(under * (1.0 - 0.35 * strength * under), tint * brightness, strength);
}

void main() {
  if (any(greaterThanEqual(ivec3(gl_GlobalInvocationID), cell_count))) return;
  vec2 corner = vec2(gl_GlobalInvocationID.xy);

  // Software OpenGL pays for every read, so the outline takes its label from the sample nearest the centre.
  vec3 fill = vec3(0.0);
  vec2 centre = corner;
  uint own = 0u;
  vec4 ink = vec4(0.0);
  for (int row = 0; row < samples; ++row) {
    for (int column = 0; column < samples; ++column) {
      vec2 point = corner + (vec2(column, row) + 0.5) / float(samples);
      vec3 under = image_colour(texel_at(point));
      uint label = label_at(texel_at(point));
      bool chosen = is_selected(label);
      if (isolate && !chosen) label = 0u;
      vec3 tint = label_colour(label);
      fill += label == 0u ? under : tinted(under, tint, !any_selected || chosen ? opacity : 0.6 * opacity);
      if (row != (samples >> 1) || column != (samples >> 1)) continue;
      centre = point;
      own = outlines || chosen ? label : 0u;
      ink = chosen ? vec4(1.0) : vec4(tint, 0.0);
    }
  }

  uvec2 cell = uvec2(packUnorm4x8(vec4(fill / float(samples * samples), 0.0)), packUnorm4x8(ink));
  if (own != 0u) {
    const vec2 sides[4] = vec2[4](vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0));
    for (int side = 0; side < 4; ++side) {
      if (label_at(texel_at(centre + sides[side])) != own) cell.x |= 1u << uint(24 + side);
    }
  }
  imageStore(cells, wrapped(first_cell.xy + ivec2(corner), imageSize(cells)), uvec4(cell, 0u, 0u));
}
