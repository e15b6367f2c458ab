#include "io/run/run_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "comm/together.hpp"
#include "io/file_record.hpp"
#include "io/files.hpp"
#include "io/run/file_names.hpp"
#include "io/run/saved_deck.hpp"
#include "io/run/unrecorded_run.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

template <class Predicate>
std::vector<std::string> files_where(const fs::path& folder, const Predicate& predicate) {
  std::vector<std::string> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (predicate(entry.path().filename().string()))
      files.push_back(entry.path().filename().string());
  }
  std::ranges::sort(files);
  return files;
}

/// The files that a run of this deck may write, if its next dump has the number `first_dump`.
OutputNames output_names(const Deck& deck, int first_dump) {
  const int dumps = deck.schedule.dumps;
  return {deck.name, !deck.problem.gauges.empty(), deck.verification.has_value(), first_dump,
          first_dump + (dumps > 0 ? dumps : -1)};
}

FileRecord record_of(const fs::path& folder) {
  FileRecord record(folder);
  if (const auto deck = read_saved_deck(folder)) {
    if (!record.lists("deck.yaml")) adopt_unrecorded_run(folder, *deck, record);
    record.adopt("deck.yaml", Growth::complete);  // Its own checksum has vouched for it.
  }
  return record;
}

/// A partial file is left only by a run that was killed, and is of no use.
void remove_partial_files(const fs::path& folder, const OutputNames& names) {
  const auto is_partial = [&](std::string_view file) {
    if (!file.ends_with(partial_ending)) return false;
    file.remove_suffix(partial_ending.size());
    return names.contains(file) || is_checkpoint_name(file);
  };
  for (const std::string& file : files_where(folder, is_partial)) fs::remove(folder / file);
}

void clear_previous_run(const fs::path& folder, const Deck& deck, bool overwrite) {
  constexpr const char* remedy = "move it, or choose another --output";
  FileRecord record = record_of(folder);
  if (fs::exists(folder / "deck.yaml") && !record.owns("deck.yaml"))
    throw foreign_file_error(folder / "deck.yaml", remedy);

  // Keep deck.yaml, which marks the folder as a run's, so that an interrupted overwrite can be
  // repeated. The benchmark's record is no part of a run.
  const auto previous = files_where(folder, [&](const std::string& file) {
    return record.lists(file) && file != "deck.yaml" && file != "bench.json";
  });
  if (!overwrite && (!previous.empty() || fs::exists(folder / "deck.yaml"))) {
    throw bad_input(
        folder.string() +
        " holds a run: replace it with --overwrite, or continue it with 'rankine restart'");
  }
  // A restart would take up any checkpoint that is left.
  const OutputNames names = output_names(deck, 0);
  const auto foreign = files_where(folder, [&](const std::string& file) {
    return (names.contains(file) || is_checkpoint_name(file)) && !record.owns(file);
  });
  if (!foreign.empty()) throw foreign_file_error(folder / foreign[0], remedy);
  if (record.lists("deck.yaml")) record.save();
  record.remove(previous);
  remove_partial_files(folder, names);
}

std::vector<std::string> sorted_checkpoints(const fs::path& folder) {
  std::vector<std::string> files = files_where(folder, checkpoint_cycle);
  std::ranges::sort(files, std::greater(), [](const std::string& file) {
    return std::pair(is_checkpoint_name(file), checkpoint_cycle(file));
  });
  return files;
}

/// Returns false if the folder was there already.
bool make_folder(const fs::path& path) {
  std::error_code failure;
  const bool made = fs::create_directories(path, failure);
  if (failure)
    throw system_failure("cannot create the folder " + path.string() + ": " + failure.message());
  return made;
}

/// Creating a folder is atomic, so runs that start at the same time get different numbers.
fs::path make_numbered_folder(const std::string& name) {
  make_folder("runs");
  for (int number = 1;; ++number) {
    fs::path path = fs::path("runs") / fmt::format("{}-{:03}", name, number);
    if (!fs::exists(path) && make_folder(path)) return path;
  }
}

}  // namespace

RunFolder RunFolder::create(const Communicator& comm, const std::optional<fs::path>& wanted,
                            const Deck& deck, bool overwrite) {
  fs::path path;
  std::shared_ptr<FolderLock> lock;
  on_root(comm, [&] {
    path = wanted ? *wanted : make_numbered_folder(deck.name);
    make_folder(path);
    lock = std::make_shared<FolderLock>(path);
    clear_previous_run(path, deck, overwrite);
  });
  return {comm.broadcast(path.string()), lock};
}

fs::path RunFolder::claim_file(const Communicator& comm, const std::optional<fs::path>& wanted,
                               const std::string& name, const std::string& file, bool overwrite) {
  fs::path path;
  on_root(comm, [&] {
    path = (wanted ? *wanted : make_numbered_folder(name)) / file;
    make_folder(path.parent_path());
    if (!fs::exists(path)) return;
    if (!FileRecord(path.parent_path()).owns(file))
      throw foreign_file_error(path, "move it, or choose another --output");
    if (!overwrite)
      throw bad_input(path.string() +
                      " exists: replace it with --overwrite, or choose another --output");
  });
  return comm.broadcast(path.string());
}

RunFolder RunFolder::reopen(const Communicator& comm, const fs::path& path) {
  std::shared_ptr<FolderLock> lock;
  on_root(comm, [&] {
    if (!fs::is_directory(path)) throw bad_input(path.string() + " is not a run's folder");
    lock = std::make_shared<FolderLock>(path);
  });
  return {path, lock};
}

fs::path RunFolder::checkpoint(GlobalId cycle) const { return path_ / checkpoint_file_name(cycle); }

std::vector<fs::path> RunFolder::checkpoints(const Communicator& comm) const {
  std::string names;
  on_root(comm, [&] {
    for (const std::string& file : sorted_checkpoints(path_)) names += file + '\n';
  });
  std::istringstream lines(comm.broadcast(names));
  std::vector<fs::path> paths;
  for (std::string file; std::getline(lines, file);) paths.push_back(path_ / file);
  return paths;
}

void RunFolder::prune_checkpoints(int kept) const {
  FileRecord record(path_);
  std::vector<std::string> surplus;
  for (const std::string& file : sorted_checkpoints(path_)) {
    if (record.lists(file) && --kept < 0) surplus.push_back(file);
  }
  record.remove(surplus);
}

void RunFolder::set_aside(const fs::path& damaged) {
  std::string name = damaged.string() + ".damaged";
  while (fs::exists(name)) name += ".damaged";
  fs::rename(damaged, name);
}

void RunFolder::claim_for_restart(const Deck& deck, int next_dump) const {
  const FileRecord record = record_of(path_);
  const OutputNames names = output_names(deck, next_dump);
  // The earlier dumps are only indexed again, so they may be copies or cut off, but must be dumps.
  const auto foreign = files_where(path_, [&](const std::string& file) {
    const bool is_earlier_dump = dump_number(file, deck.name).value_or(next_dump) < next_dump;
    return is_earlier_dump ? !starts_as(path_ / file, hdf5_signature)
                           : names.contains(file) && !record.owns(file);
  });
  if (!foreign.empty()) {
    throw foreign_file_error(
        path_ / foreign[0],
        "move it, or the checkpoint. A restart reads no deck, and takes changes from --set");
  }
  if (record.lists("deck.yaml")) record.save();
}

void RunFolder::write_deck(const std::string& text) const {
  write_output(path_ / "deck.yaml", deck_with_checksum(text));
}

void RunFolder::roll_back(const Deck& deck, int next_dump) const {
  FileRecord(path_).remove(files_where(path_, [&](const std::string& file) {
    return file == "summary.json" || file == "exact.csv" || file == deck.name + "_breakdown.hdf" ||
           dump_number(file, deck.name).value_or(-1) >= next_dump;
  }));
  remove_partial_files(path_, output_names(deck, next_dump));
}

}  // namespace rankine
