// Shows the cells that slice.comp made, with lines along their edges.

layout(binding = 5) uniform usampler2D cells;

// All in pixels. The corner is the first cell's bottom left one.
uniform vec2 first_corner;
uniform vec2 cell_size;
uniform float line_width;
// Where that cell lies in the texture, and the texture's size.
uniform ivec3 first_cell;
uniform ivec3 room;

layout(location = 0) out vec4 pixel;

void main() {
  vec2 place = max((gl_FragCoord.xy - first_corner) / cell_size, 0.0);
  uvec2 cell = texelFetch(cells, wrapped(first_cell.xy + ivec2(place), room.xy), 0).xy;
  vec4 ink = unpackUnorm4x8(cell.y);
  vec4 to_sides = vec4(fract(place), 1.0 - fract(place)) * cell_size.xyxy;
  uvec4 within = uvec4(lessThan(to_sides, vec4(line_width * (1.0 + ink.a)))) << uvec4(24u, 25u, 26u, 27u);
  bool on_edge = (cell.x & (within.x | within.y | within.z | within.w)) != 0u;
  pixel = vec4(on_edge ? ink.rgb : unpackUnorm4x8(cell.x).rgb, 1.0);
}
