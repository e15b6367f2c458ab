#include "io/run/unrecorded_run.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "io/deck/value.hpp"
#include "io/dump/dump_index.hpp"
#include "io/files.hpp"
#include "io/run/file_names.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

std::set<std::string> dumps_of(const fs::path& folder, const std::string& name) {
  std::ifstream file(folder / (name + ".hdf.series"));
  const nlohmann::json index = nlohmann::json::parse(file, nullptr, false);
  std::set<std::string> dumps;
  int next = 0;
  if (index.contains("files")) {
    for (const nlohmann::json& entry : index["files"]) {
      const std::string dump = entry.value("name", "");
      if (const auto number = dump_number(dump, name)) {
        dumps.insert(dump);
        next = static_cast<int>(*number) + 1;
      }
    }
  }
  // The index of a run that was killed may lack its last few dumps.
  const bool is_complete = !dumps.empty() && fs::exists(folder / "summary.json");
  for (; !is_complete && fs::exists(folder / dump_file_name(name, next)); ++next)
    dumps.insert(dump_file_name(name, next));
  return dumps;
}

}  // namespace

bool starts_as(const fs::path& path, std::string_view start) {
  return fs::is_regular_file(path) && start.starts_with(read_input(path, start.size()));
}

void adopt_unrecorded_run(const fs::path& folder, const std::string& deck, FileRecord& record) {
  const auto adopt = [&](const std::string& file, std::string_view start,
                         Growth growth = Growth::complete) {
    if (starts_as(folder / file, start)) record.adopt(file, growth);
  };
  Tree tree = parse_yaml(deck, (folder / "deck.yaml").string());
  const Value root(tree);
  const std::string name = root["name"].text();

  adopt("history.csv", "cycle,time,dt,mass,momentum_x,", Growth::growing);
  if (const auto gauges = root.section("gauges").entries(); !gauges.empty()) {
    const std::string first = gauges[0].key();
    const bool is_quoted = first.find_first_of(",\"") != std::string::npos;
    adopt("gauges.csv", "cycle,time," + (is_quoted ? "\"" : first + '.'), Growth::growing);
  }
  if (root.find("verify")) adopt("exact.csv", "distance,density,pressure,velocity\n");
  adopt("summary.json", "{\n  \"name\": " + nlohmann::json(name).dump() + ",\n  \"status\": \"");
  adopt(name + ".hdf.series", "{\n \"file-series-version\"");
  adopt(name + ".xmf",
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Xdmf Version=\"2.0\"><Domain>\n");
  adopt(name + "_breakdown.hdf", hdf5_signature);
  for (const std::string& dump : dumps_of(folder, name)) adopt(dump, hdf5_signature);
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string file = entry.path().filename().string();
    if (is_checkpoint_name(file)) adopt(file, hdf5_signature);
  }
}

}  // namespace rankine
