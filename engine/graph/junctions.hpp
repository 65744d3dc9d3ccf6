#pragma once

#include <bit>
#include <cmath>

#include "engine/core/atomics.hpp"
#include "engine/graph/edges.hpp"

// Which edges stay: the score cut, then one contest among each node's incoming edges and one among its
// outgoing ones.
namespace blobscope::graph {

/// All zeros before the first edge enters.
struct Contest {
  std::uint64_t best;
  /// The complement of the earliest edge that has the best score. If that is NaN, how many edges entered.
  std::uint32_t winner;
};

/// NaN's rank, below that of every number.
inline constexpr std::uint64_t nan_rank = 0;

/// Sorts as the scores do.
BLOBSCOPE_SHARED std::uint64_t rank_of(double score) {
  if (std::isnan(score)) return nan_rank;
  // Adding zero makes the two zeros a tie.
  const auto bits = std::bit_cast<std::uint64_t>(score + 0.0);
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  return (bits & sign) != 0 ? ~bits : bits | sign;
}

struct Sieve {
  Edges edges;
  bool cuts;
  double min_score;
  /// For each node, its outgoing and then its incoming one. Null if junctions stay.
  Contest* contests;

  BLOBSCOPE_SHARED bool passes_cut(std::uint32_t number) const {
    return !cuts || edges.score(number) >= min_score;
  }

  template <class Function>
  BLOBSCOPE_SHARED void in_both_contests(std::uint32_t number, Edge edge, const Function& function) const {
    const std::uint64_t rank = rank_of(edges.score(number));
    function(contests[2 * std::size_t{edge.source}], rank);
    function(contests[2 * std::size_t{edge.target} + 1], rank);
  }

  /// Once the contests are decided.
  BLOBSCOPE_SHARED bool keeps(std::uint32_t number, Edge edge) const {
    bool kept = passes_cut(number);
    if (!kept || contests == nullptr) return kept;
    in_both_contests(number, edge, [&](const Contest& contest, std::uint64_t rank) {
      // NaN never wins, but a lone edge makes no junction.
      kept &= rank == contest.best && contest.winner == (rank == nan_rank ? 1 : ~number);
    });
    return kept;
  }
};

/// For each edge. Writes the contests' best scores.
struct FindBestScores {
  Sieve sieve;

  BLOBSCOPE_SHARED void operator()(std::uint32_t number) const {
    Edge edge{};
    if (!sieve.edges.read(number, edge) || !sieve.passes_cut(number)) return;
    sieve.in_both_contests(number, edge,
                           [](Contest& contest, std::uint64_t rank) { atomic::raise(contest.best, rank); });
  }
};

/// For each edge. Reads the best scores, and writes the winners.
struct FindWinners {
  Sieve sieve;

  BLOBSCOPE_SHARED void operator()(std::uint32_t number) const {
    Edge edge{};
    if (!sieve.edges.read(number, edge) || !sieve.passes_cut(number)) return;
    sieve.in_both_contests(number, edge, [&](Contest& contest, std::uint64_t rank) {
      if (rank != contest.best) return;
      rank == nan_rank ? atomic::add(contest.winner, 1) : atomic::raise(contest.winner, ~number);
    });
  }
};

}  // namespace blobscope::graph
