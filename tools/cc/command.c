#include "tools/cc/command.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/release.h"
#include "src/base/source_identity.h"
#include "src/base/words.h"
#include "tools/cc/dependencies.h"

static const char usage[] =
    "Usage: portablecl-cc [OPTION]... FILE...\n"
    "Compiles OpenCL C ahead of time. The files are joined, as clCreateProgramWithSource joins its strings.\n"
    "A single file may be SPIR-V or SPIR instead.\n"
    "Link the object, and clBuildProgram finds it when given the same source and options.\n"
    "\n"
    "  -o FILE                write to FILE\n"
    "  -D, -U, -I, -cl-*, -w, -Werror\n"
    "                         OpenCL's build options\n"
    "  --options=STRING       the same, as one string for clBuildProgram\n"
    "  --target=TRIPLE        the platform; by default this one\n"
    "  --cpu=LEVEL,...        the instruction sets to carry; by default all of the platform's\n"
    "  --device=NAME,...      cpu, vc4 or both; by default cpu\n"
    "  --specialise=KERNEL:NAME=VALUE,...\n"
    "                         also carry code for launches with these arguments, or these 'local' and 'global'\n"
    "                         sizes, as in blur:local=16x16,radius=3,input=RGBA/FLOAT\n"
    "  --name=NAME            call the object's descriptor portablecl_program_NAME\n"
    "  --emit=object|binary   an object file, or a binary for clCreateProgramWithBinary\n"
    "  -cl-portablecl-check[=bounds], -cl-portablecl-explain\n"
    "                         make kernels check themselves, or say how they are vectorised\n"
    "  --dump=FOLDER          write the IR of each step of each compile there, and the assembly\n"
    "  -fsyntax-only          only check the source\n"
    "  -M, -MD, -MF FILE, -MT TARGET, -MQ TARGET, -MP\n"
    "                         write the included files as a rule for Make or Ninja\n"
    "  --help, --version\n"
    "\n"
    "Targets and their levels:\n";

static char *level_names(const pcl_cpu_platform *platform) {
  pcl_text names = {0};
  for (pcl_cpu_level level = platform->first_level; level <= platform->last_level; level++)
    pcl_text_format(&names, "%s%s", names.size ? ", " : "", pcl_cpu_levels[level].name);
  return (char *)whole(&names).data;
}

static _Noreturn void print_and_exit(const char *text) {
  write_file("-", (pcl_bytes){text, strlen(text)});
  exit(EXIT_SUCCESS);
}

static const char *help(void) {
  const char *text = usage;
  for (const pcl_cpu_platform *platform = pcl_cpu_platforms; platform->name; platform++)
    text = formatted("%s  %-26s %s\n", text, platform->name, level_names(platform));
  return text;
}

// What is known before all arguments have been read.
typedef struct parser {
  char **next, **end;
  command command;
  pcl_text options;
  const char *target, *levels, *devices, *name;
  bool wants_dependencies, wants_only_dependencies;
} parser;

// Takes `-oVALUE`, `--name=VALUE`, or either with the value in the next argument.
static bool take_value(parser *p, const char *option, const char **out) {
  const size_t length = strlen(option);
  if (strncmp(*p->next, option, length) != 0) return false;
  const char *rest = *p->next + length;
  const bool is_long = option[1] == '-';
  if (*rest && is_long && *rest != '=') return false;
  if (!*rest && ++p->next == p->end) fail("%s needs a value", option);
  *out = *rest ? rest + is_long : *p->next;
  return true;
}

static bool take_flag(const parser *p, const char *names) { return pcl_has_word(names, *p->next); }

// Undoes pcl_next_option. Backslashes at the end would escape the closing quote, so they follow it.
static void add_option(pcl_text *options, const char *word) {
  size_t quoted = strlen(word);
  while (quoted && word[quoted - 1] == '\\') quoted--;
  pcl_text_format(options, "\"");
  for (size_t i = 0; i < quoted; i++) pcl_text_format(options, "%s%c", strchr("\"' ", word[i]) ? "\\" : "", word[i]);
  pcl_text_format(options, "\"%s\n", word + quoted);
}

static bool take_build_option(parser *p) {
  const char *word = *p->next, *value;
  if (take_value(p, "-D", &value) || take_value(p, "-U", &value) || take_value(p, "-I", &value)) {
    if (!*value) fail("%.2s needs a value", word);
    add_option(&p->options, formatted("%.2s%s", word, value));
  } else if (take_value(p, "--options", &value)) {
    pcl_text_format(&p->options, "%s\n", value);
  } else if (take_flag(p, "-c -fPIC -fpic -O -O0 -O1 -O2 -O3 -Os -Wall -Wextra -pipe")) {
    // A C compiler's, which change nothing here.
  } else if (word[1] != '-') {
    add_option(&p->options, word);  // for the compiler to judge
  } else {
    return false;
  }
  return true;
}

static bool take_dependency_option(parser *p) {
  struct dependency_request *request = &p->command.dependencies;
  const char *value;
  if (take_flag(p, "-M -MM")) {
    p->wants_dependencies = p->wants_only_dependencies = true;
  } else if (take_flag(p, "-MD -MMD") || take_value(p, "-MF", &request->path)) {
    p->wants_dependencies = true;
  } else if (take_flag(p, "-MP")) {
    request->adds_empty_rules = true;
  } else if (take_value(p, "-MT", &value)) {
    pcl_text_format(&request->targets, "%s%s", request->targets.size ? " " : "", value);
  } else if (take_value(p, "-MQ", &value)) {
    add_path_for_make(&request->targets, value);
  } else {
    return false;
  }
  return true;
}

static bool take_own_option(parser *p) {
  const char *value;
  if (take_flag(p, "--help -h")) print_and_exit(help());
  if (take_flag(p, "--version")) print_and_exit(formatted("portablecl-cc " PCL_RELEASE " (%s)\n", pcl_abi_name));
  if (take_value(p, "--specialise", &value) || take_value(p, "--specialize", &value)) {
    add_string(&p->command.specialisations, value);
  } else if (take_value(p, "--emit", &value)) {
    if (!pcl_has_word("object binary", value)) fail("--emit takes object or binary, not '%s'", value);
    if (p->command.product != NOTHING) p->command.product = strcmp(value, "object") == 0 ? OBJECT : BINARY;
  } else if (take_flag(p, "-fsyntax-only")) {
    p->command.product = NOTHING;
  } else {
    return take_value(p, "-o", &p->command.output) || take_value(p, "--target", &p->target) ||
           take_value(p, "-target", &p->target) || take_value(p, "--cpu", &p->levels) ||
           take_value(p, "--device", &p->devices) || take_value(p, "--name", &p->name) ||
           take_value(p, "--dump", &p->command.dump_folder);
  }
  return true;
}

static uint32_t choose_levels(const pcl_cpu_platform *platform, const char *names) {
  if (!names) return (2U << platform->last_level) - (1U << platform->first_level);
  uint32_t levels = 0;
  for (pcl_word name; pcl_next_word(&names, &name);) {
    pcl_cpu_level level = platform->first_level;
    while (level <= platform->last_level && !pcl_word_is(name, pcl_cpu_levels[level].name)) level++;
    if (level > platform->last_level)
      fail("%s has no level '%.*s': it has %s", platform->name, (int)name.size, name.start, level_names(platform));
    levels |= 1U << level;
  }
  if (!levels) fail("--cpu needs a level: %s", level_names(platform));
  return levels;
}

static void choose_devices(command *c, const char *names) {
  for (pcl_word name; pcl_next_word(&names, &name);) {
    if (!pcl_word_is(name, "cpu") && !pcl_word_is(name, "vc4"))
      fail("there is no precompiling for the device '%.*s': --device takes cpu and vc4", (int)name.size, name.start);
    *(pcl_word_is(name, "cpu") ? &c->for_cpu : &c->for_vc4) = true;
  }
  if (!c->for_cpu && !c->for_vc4) fail("--device needs cpu, vc4 or both");
  if (c->product == BINARY && c->for_cpu && c->for_vc4) fail("a program binary is for one device");
}

static const char *file_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

static char *with_extension(const char *path, const char *extension) {
  const char *dot = strrchr(file_name(path), '.');
  return formatted("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

// Makes each run of characters that an identifier cannot hold into an underscore.
static char *identifier_of(const char *text) {
  char *identifier = formatted("%s", text), *out = identifier;
  for (const char *in = text; *in; in++) {
    if (isalnum((unsigned char)*in) || *in == '_')
      *out++ = *in;
    else if (out > identifier && out[-1] != '_')
      *out++ = '_';
  }
  *out = '\0';
  return identifier;
}

// The options are part of the usual name, so that several builds of one file can be linked together.
static const char *choose_name(const command *c, const char *given) {
  if (given && (!*given || strcmp(given, identifier_of(given)) != 0))
    fail("--name takes letters, digits and underscores, not '%s'", given);
  if (given) return formatted("portablecl_program_%s", given);
  pcl_option_identity identity;
  if (!pcl_identify_options(c->options, &identity)) fail("out of memory");
  const char *stem = with_extension(file_name(c->inputs.items[c->inputs.count - 1]), "");
  const char *options = pcl_text_string(&identity.significant);
  return identifier_of(formatted("portablecl_program_%s%s%s", stem, *options ? " " : "", options));
}

// As with a C compiler, a file can include its neighbours.
static const char *with_input_folders(const string_list *inputs, const pcl_text *options) {
  pcl_text all = {0};
  for (size_t i = 0; i < inputs->count; i++) {
    const char *path = inputs->items[i];
    const int length = (int)(file_name(path) - path);
    add_option(&all, length ? formatted("-I%.*s", length > 1 ? length - 1 : 1, path) : "-I.");
  }
  pcl_text_append(&all, whole(options).data, options->size);
  return whole(&all).data;
}

static void choose_outputs(parser *p) {
  command *c = &p->command;
  const char *last_input = c->inputs.items[c->inputs.count - 1];
  const char *usual =
      with_extension(strcmp(last_input, "-") == 0 ? "a" : file_name(last_input), c->product == BINARY ? ".bin" : ".o");
  if (p->wants_only_dependencies) {
    if (!c->dependencies.path) c->dependencies.path = c->output ? c->output : "-";
    c->output = NULL;
    c->product = NOTHING;
  }
  if (!c->output) c->output = usual;
  if (p->wants_dependencies && !c->dependencies.path) c->dependencies.path = with_extension(c->output, ".d");
  if (p->wants_dependencies && !c->dependencies.targets.size) add_path_for_make(&c->dependencies.targets, c->output);
}

command parse_command(int count, char **arguments) {
  parser p = {.next = arguments + 1, .end = arguments + count, .devices = "cpu"};
  command *c = &p.command;
  for (; p.next < p.end; p.next++) {
    const char *word = *p.next;
    if (word[0] != '-' || !word[1])
      add_string(&c->inputs, word);
    else if (!take_own_option(&p) && !take_dependency_option(&p) && !take_build_option(&p))
      fail("unknown option '%s': see --help", word);
  }
  if (!c->inputs.count) fail("no input files: see --help");
  c->platform = p.target ? pcl_find_cpu_platform(p.target) : pcl_host_cpu_platform();
  if (!c->platform) fail("unknown target '%s': --help lists them", p.target);
  c->levels = choose_levels(c->platform, p.levels);
  choose_devices(c, p.devices);
  if (c->specialisations.count && (c->product == BINARY || !c->for_cpu))
    fail("--specialise is for the CPU's code in an object");
  c->options = with_input_folders(&c->inputs, &p.options);
  c->name = choose_name(c, p.name);
  choose_outputs(&p);
  return *c;
}
