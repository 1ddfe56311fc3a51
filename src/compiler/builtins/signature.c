#include "src/compiler/builtins/signature.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SUBSTITUTIONS = 32 };

typedef struct parser {
  const char *at;
  pcl_parameter_type substitutions[MAX_SUBSTITUTIONS];  // the Itanium ABI's earlier types: S_, S0_, S1_ and so on
  uint32_t substitution_count;
} parser;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool accept(parser *p, const char *text) {
  const size_t length = strlen(text);
  if (strncmp(p->at, text, length) != 0) return false;
  p->at += length;
  return true;
}

static uint32_t parse_number(parser *p) {
  uint32_t number = 0;
  while (is_digit(*p->at) && number < PCL_MAX_KEY_SIZE) number = number * 10 + (uint32_t)(*p->at++ - '0');
  return number;
}

static bool parse_identifier(parser *p, const char **out, uint32_t *out_length) {
  const uint32_t length = parse_number(p);
  if (length == 0 || length >= PCL_MAX_KEY_SIZE || memchr(p->at, '\0', length)) return false;
  *out = p->at;
  *out_length = length;
  p->at += length;
  return true;
}

static bool parse_scalar(parser *p, pcl_parameter_type *out) {
  *out = (pcl_parameter_type){.element = p->at};
  if (!accept(p, "Dh")) {
    if (!*p->at || !strchr("vbchstijlmfd", *p->at)) return false;
    p->at++;
  }
  out->element_length = (uint32_t)(p->at - out->element);
  return true;
}

static bool parse_substitution(parser *p, pcl_parameter_type *out) {
  const uint32_t index = *p->at == '_' ? 0 : parse_number(p) + 1;
  if (!accept(p, "_") || index >= p->substitution_count) return false;
  *out = p->substitutions[index];
  return true;
}

static void remember(parser *p, const pcl_parameter_type *type) {
  if (p->substitution_count < MAX_SUBSTITUTIONS) p->substitutions[p->substitution_count++] = *type;
}

static bool parse_value_type(parser *p, pcl_parameter_type *out) {
  *out = (pcl_parameter_type){0};
  if (accept(p, "S")) return parse_substitution(p, out);
  if (accept(p, "U7_Atomic")) {
    if (!parse_scalar(p, out)) return false;
    out->is_atomic = true;
  } else if (accept(p, "Dv")) {
    const uint32_t width = parse_number(p);
    if (width == 0 || !accept(p, "_") || !parse_scalar(p, out)) return false;
    out->width = width;
  } else if (is_digit(*p->at)) {
    if (!parse_identifier(p, &out->element, &out->element_length)) return false;
  } else {
    return parse_scalar(p, out);
  }
  remember(p, out);
  return true;
}

static bool parse_type(parser *p, pcl_parameter_type *out) {
  if (!accept(p, "P")) return parse_value_type(p, out);
  const uint32_t address_space = accept(p, "U3AS") && is_digit(*p->at) ? (uint32_t)(*p->at++ - '0') : 0;
  accept(p, "V");
  accept(p, "K");
  if (!parse_value_type(p, out) || out->is_pointer) return false;
  remember(p, out);  // the qualified type counts even when it is private, which is written as nothing
  out->address_space = address_space;
  out->is_pointer = true;
  remember(p, out);
  return true;
}

bool pcl_parse_signature(const char *mangled, pcl_signature *out) {
  parser p = {.at = mangled};
  const char *name = NULL;
  uint32_t length = 0;
  if (!accept(&p, "_Z") || !parse_identifier(&p, &name, &length)) return false;
  memcpy(out->name, name, length);
  out->name[length] = '\0';
  out->parameter_count = 0;
  if (strcmp(p.at, "v") == 0) return true;
  while (*p.at) {
    if (out->parameter_count == PCL_MAX_BUILTIN_PARAMETERS) return false;
    if (!parse_type(&p, &out->parameters[out->parameter_count++])) return false;
  }
  return true;
}

static int format_parameter(char *text, size_t capacity, const pcl_parameter_type *type, bool is_first) {
  const char pointer[] = {type->is_pointer ? '*' : '\0', (char)('0' + type->address_space), '\0'};
  return snprintf(text, capacity, "%s%s%.*s%.0u%s", is_first ? "" : ",", type->is_atomic ? "atomic_" : "",
                  (int)type->element_length, type->element, type->width, pointer);
}

pcl_builtin_key pcl_signature_key(const pcl_signature *signature) {
  pcl_builtin_key key;
  const size_t capacity = sizeof key.text - 1;  // leaves room for the closing parenthesis
  size_t size = (size_t)snprintf(key.text, capacity, "%.200s(", signature->name);
  for (uint32_t i = 0; i < signature->parameter_count && size < capacity; i++)
    size += (size_t)format_parameter(key.text + size, capacity - size, &signature->parameters[i], i == 0);
  if (size >= capacity) return (pcl_builtin_key){""};
  memcpy(key.text + size, ")", sizeof ")");
  return key;
}

pcl_builtin_key pcl_flavoured_key(const char *flavour, const char *key) {
  pcl_builtin_key full;
  const int size = snprintf(full.text, sizeof full.text, "%s%s%s", flavour ? flavour : "", flavour ? ":" : "", key);
  return (size_t)size < sizeof full.text ? full : (pcl_builtin_key){""};
}

const char *pcl_common_key(const char *key) {
  static const char prefix[] = "__pcl_common_";
  return strncmp(key, prefix, strlen(prefix)) == 0 ? key + strlen(prefix) : NULL;
}

bool pcl_signature_widen_size(pcl_signature *signature) {
  for (uint32_t i = signature->parameter_count; i-- > 0;) {
    pcl_parameter_type *type = &signature->parameters[i];
    if (type->is_pointer || type->width != 0 || type->element_length != 1 || type->element[0] != 'j') continue;
    type->element = "m";
    return true;
  }
  return false;
}

// A conversion has the width in its name too, as convert_int4_sat does.
static bool remove_width_from_conversion(char *name, uint32_t width) {
  if (strncmp(name, "convert_", strlen("convert_")) != 0) return true;
  char *digits = name + strcspn(name, "0123456789");
  parser p = {.at = digits};
  if (parse_number(&p) != width) return false;
  memmove(digits, p.at, strlen(p.at) + 1);
  return true;
}

uint32_t pcl_signature_to_components(pcl_signature *signature) {
  uint32_t width = 0;
  for (uint32_t i = 0; i < signature->parameter_count; i++) {
    pcl_parameter_type *type = &signature->parameters[i];
    if (type->width == 0 && !type->is_pointer) continue;
    if (type->width == 0 || (width != 0 && type->width != width)) return 0;
    width = type->width;
    type->width = 0;
  }
  return remove_width_from_conversion(signature->name, width) ? width : 0;
}

uint32_t pcl_element_size(const pcl_parameter_type *type) {
  if (strchr("lmd", type->element[0])) return 8;
  if (strchr("ijf", type->element[0])) return 4;
  return strchr("stD", type->element[0]) ? 2 : 1;
}
