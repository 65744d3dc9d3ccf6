#pragma once

#include <filesystem>
#include <format>
#include <new>

#include "engine/core/progress.hpp"
#include "engine/io/read.hpp"
#include "engine/io/support/text.hpp"
#include "engine/label/label.hpp"

namespace blobscope::io {

/// Runs `work`, and puts `path` in front of the message of whatever it throws.
template <class Work>
decltype(auto) naming_errors(const std::filesystem::path& path, Work&& work) {
  const auto named = [&](std::string_view cause) {
    return std::format("{}: {}", printable(path.string()), cause);
  };
  try {
    return work();
  } catch (const Cancelled&) {
    throw;
  } catch (const TooManyPieces& error) {
    throw TooManyPieces(named(error.what()));
  } catch (const ChoiceNeeded& error) {
    throw ChoiceNeeded(named(error.what()), error.kind, error.choices);
  } catch (const RawLayoutNeeded& error) {
    throw RawLayoutNeeded(named(error.what()));
  } catch (const UsageError& error) {
    throw UsageError(named(error.what()));
  } catch (const std::system_error& error) {
    throw Error(named(error.code().message()));
  } catch (const std::bad_alloc&) {
    throw Error(named("not enough memory"));
  } catch (const std::exception& error) {
    throw Error(named(error.what()));
  }
}

}  // namespace blobscope::io
