// Node positions, which only the window reads. The command line's tests cover edge lists.

#include "engine/io/graph_files.hpp"

#include <gmock/gmock.h>

#include "engine/core/error.hpp"
#include "tests/io/in_folder.hpp"

namespace blobscope::io {
namespace {

using Points = std::vector<std::array<double, 3>>;

class Positions : public InFolder {
 protected:
  NodePositions read(const std::string& text, const std::string& edges = "30,7\n") const {
    return read_node_positions(save("nodes.csv", text), read_edge_list(save("edges.csv", edges)));
  }

  void expect_refusal(const std::string& text, const std::string& cause,
                      const std::string& edges = "30,7\n") {
    EXPECT_THAT([&] { read(text, edges); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("nodes.csv: " + cause)));
  }
};

TEST_F(Positions, FollowTheNodesInAnyForm) {
  for (const char* text : {"30,1.5,2,3\n99,0,0,0\n7,4,-5,6\n7,4,-5,6\n", "Hit;U;V;W\n7;4;-5;6\n30;1,5;2;3\n",
                           "z,hit_id,layer,X,Y\n3,30,a,1.5,2\n6,7,b,4,-5\n"}) {
    const NodePositions positions = read(text);
    EXPECT_EQ(positions.dimensions, 3) << text;
    EXPECT_EQ(positions.points, (Points{{4, -5, 6}, {1.5, 2, 3}})) << text;
  }
}

TEST_F(Positions, MayBeFlat) {
  for (const char* text : {"30 1 2\n7 4 5\n", "30,1,2,\n7,4,5,\n", "id,x,y,energy\n30,1,2,9\n7,4,5,9\n"}) {
    const NodePositions positions = read(text);
    EXPECT_EQ(positions.dimensions, 2) << text;
    EXPECT_EQ(positions.points, (Points{{4, 5, 0}, {1, 2, 0}})) << text;
  }
}

TEST_F(Positions, TellNegativeIdsFromHugeOnes) {
  EXPECT_EQ(read("5,1,2\n-1,3,4\n", "5,-1\n").points, (Points{{3, 4, 0}, {1, 2, 0}}));
  expect_refusal("5,1,2\n18446744073709551615,3,4\n",
                 "no position is given for 1 of the 2 nodes, such as node -1", "5,-1\n");
}

TEST_F(Positions, ThatAreMissingOrInDoubtAreRefused) {
  expect_refusal("", "no position is given for 2 of the 2 nodes, such as node 7");
  expect_refusal("7,1,2\n30,1,2\n7,1,3\n", "node 7 has two different positions");
  expect_refusal("7,1,2\n30,nan,2\n", "line 2: the x 'nan' is not a number");
  expect_refusal("7,1\n30,1\n", "line 1: '7,1' has 2 cells instead of 3");
  expect_refusal("x,y,z\n7,1,2\n30,1,2\n", "line 1: 'x' is column 1");
  expect_refusal("7,1,5,2,5\n30,1,5,2,5\n", "line 1: '1,5' may be one number or two");
}

TEST_F(Positions, ReadingCanBeCancelled) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(read_edge_list(save("edges.csv", "1,2\n"), source.get_token()), Error);
}

}  // namespace
}  // namespace blobscope::io
