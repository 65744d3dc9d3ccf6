#include "engine/measure/contacts.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "engine/measure/label_scan.hpp"

namespace blobscope {

std::vector<Contact> find_contacts(const LabelVolume& labels, const Progress& progress) {
  constexpr int slot_bits = 12;
  struct Partial {
    std::vector<Contact> contacts;
    /// A pair meets again and again, so remembering recent ones keeps the list near its final length.
    std::vector<Contact> recent = std::vector<Contact>(1 << slot_bits);
  };
  const auto visit = [](Partial& partial, const LabelRow& row, std::int64_t begin, std::int64_t end) {
    const std::uint32_t label = row[begin];
    std::uint32_t last = label;
    const auto meet = [&](std::uint32_t other) {
      if (std::exchange(last, other) == other || other == 0 || other == label) return;
      const Contact contact = std::minmax(label, other);
      Contact& slot =
          partial.recent[(contact.first * 0x9E3779B1U + contact.second * 0x85EBCA6BU) >> (32 - slot_bits)];
      if (std::exchange(slot, contact) != contact) partial.contacts.push_back(contact);
    };
    if (begin > 0) meet(row[begin - 1]);
    for (const std::uint32_t* earlier : std::span(row.rows).first<4>()) {
      if (!earlier) continue;
      std::for_each(earlier + std::max<std::int64_t>(begin - 1, 0), earlier + std::min(end + 1, row.length),
                    meet);
    }
  };
  std::vector<Contact> contacts;
  scan_runs<Partial>(labels, progress, visit, [&](const Partial& partial) {
    contacts.insert(contacts.end(), partial.contacts.begin(), partial.contacts.end());
  });
  tbb::parallel_sort(contacts);
  contacts.erase(std::ranges::unique(contacts).begin(), contacts.end());
  return contacts;
}

}  // namespace blobscope
