#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command.h"
#include "settings_options.h"
#include "study/advisor/evidence.h"
#include "study/simulation.h"
#include "study/subject.h"
#include "terminal.h"
#include "traffic/scenario/scenario.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// A built-in's name or a file's path, either with ":VARIANT" or without. Throws InputError.
Scenario LoadScenario(const std::string& choice);

// The traffic and the settings that a command line asks for.
class Experiment {
 public:
  // Exactly one of these two. Open() may take the trace.
  std::optional<Scenario> scenario;
  std::unique_ptr<Trace> trace;
  // Whether the trace is a MONITOR log to be read as an application's behaviour.
  bool infers = false;
  Evidence evidence;

  SettingsLayers settings;
  RunPlan plan;
  int threads = 1;
  // Shared with the readers, which update it.
  std::shared_ptr<Progress> progress = std::make_shared<Progress>("Simulating");

  // The requests, suited to all of `configs`. Completes the plan. Call it once.
  Source& Open(std::span<const Settings> configs);
  // Opens the traffic and runs every configuration on it.
  std::vector<RunResult> Run(std::span<const Settings> configs);
  // Ask after running: a trace's notes are complete only once it has been read.
  Subject Describe() const;

 private:
  friend class ExperimentOptions;

  Subject subject_;
  std::unique_ptr<Source> source_;
};

// The options of every command that simulates traffic.
class ExperimentOptions {
 public:
  void Declare(Arguments& arguments);
  // Checks the options, reads the small files and opens the trace. Throws on bad usage or input.
  Experiment Read() const;
  // Every file that Read() is told to read.
  std::vector<std::string> files() const;

 private:
  void ReadTrace(Experiment& experiment) const;
  void ReadScenario(Experiment& experiment) const;

  std::optional<std::string> scenario_;
  std::optional<std::string> trace_;
  std::optional<std::string> format_;
  std::optional<std::string> rate_;
  std::optional<std::string> value_size_;
  std::optional<std::string> replay_;
  std::vector<std::string> refill_;
  std::vector<std::string> no_refill_;
  std::optional<std::string> duration_;
  std::optional<std::string> seed_;
  std::optional<std::string> threads_;
  SettingsOptions settings_;
};

}  // namespace evictlab
