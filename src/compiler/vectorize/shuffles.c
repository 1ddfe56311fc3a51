#include "src/compiler/vectorize/shuffles.h"

#include "src/compiler/vectorize/tile.h"

static int length_of(LLVMValueRef vector) { return (int)LLVMGetVectorSize(LLVMTypeOf(vector)); }

LLVMValueRef pcl_shuffle(pcl_job *job, LLVMValueRef a, LLVMValueRef b, const int *picks, int count) {
  LLVMValueRef elements[PCL_MAX_SHUFFLE];
  bool is_identity = count == length_of(a);
  for (int i = 0; i < count; i++) {
    elements[i] = picks[i] < 0 ? LLVMGetPoison(LLVMInt32TypeInContext(job->context)) : pcl_i32(job, picks[i]);
    is_identity &= picks[i] == i;
  }
  if (is_identity) return a;
  return LLVMBuildShuffleVector(job->builder, a, b ? b : LLVMGetPoison(LLVMTypeOf(a)),
                                LLVMConstVector(elements, (unsigned)count), "");
}

LLVMValueRef pcl_slice(pcl_job *job, LLVMValueRef vector, int first, int count) {
  int picks[PCL_MAX_SHUFFLE];
  for (int i = 0; i < count; i++) picks[i] = first + i < length_of(vector) ? first + i : PCL_ANY_ELEMENT;
  return pcl_shuffle(job, vector, NULL, picks, count);
}

LLVMValueRef pcl_concatenate(pcl_job *job, LLVMValueRef *parts, int count) {
  int picks[PCL_MAX_SHUFFLE];
  for (; count > 1; count = (count + 1) / 2) {
    const int length = 2 * length_of(parts[0]);
    for (int i = 0; i < length; i++) picks[i] = i;
    for (int i = 0; i < count; i += 2) {
      parts[i / 2] = pcl_shuffle(job, parts[i], i + 1 < count ? parts[i + 1] : NULL, picks, length);
    }
  }
  return parts[0];
}

void pcl_deinterleave(pcl_job *job, LLVMValueRef *registers, int count) {
  const int width = length_of(registers[0]);
  int picks[2][PCL_MAX_WIDTH] = {0};
  for (int i = 0; i < 2 * width; i++) picks[i % 2][i / 2] = i;
  for (int done = 1; done < count; done *= 2) {
    LLVMValueRef split[PCL_MAX_REGISTERS];
    for (int i = 0; i < count; i++) {
      const int pair = 2 * (i % (count / 2));
      split[i] = pcl_shuffle(job, registers[pair], registers[pair + 1], picks[i / (count / 2)], width);
    }
    for (int i = 0; i < count; i++) registers[i] = split[i];
  }
}

void pcl_interleave(pcl_job *job, LLVMValueRef *registers, int count) {
  const int width = length_of(registers[0]);
  int picks[2][PCL_MAX_WIDTH] = {0};
  for (int i = 0; i < 2 * width; i++) picks[i / width][i % width] = (i / 2) + (i % 2 * width);
  for (int done = 1; done < count; done *= 2) {
    LLVMValueRef zipped[PCL_MAX_REGISTERS];
    for (int i = 0; i < count; i++) {
      zipped[i] = pcl_shuffle(job, registers[i / 2], registers[(i / 2) + (count / 2)], picks[i % 2], width);
    }
    for (int i = 0; i < count; i++) registers[i] = zipped[i];
  }
}

// Zips the low or the high half of each group of four, in runs of one or two elements.
static LLVMValueRef zip_quads(pcl_job *job, LLVMValueRef a, LLVMValueRef b, int run, int half) {
  const int width = length_of(a);
  int picks[PCL_MAX_WIDTH];
  for (int i = 0; i < width; i++) {
    const int in_quad = i % 4;
    picks[i] = i - in_quad + (2 * half) + (run == 1 ? in_quad / 2 : in_quad % 2) + (in_quad / run % 2 * width);
  }
  return pcl_shuffle(job, a, b, picks, width);
}

void pcl_transpose_quads(pcl_job *job, LLVMValueRef registers[4]) {
  LLVMValueRef pairs[4];
  for (int i = 0; i < 4; i++) pairs[i] = zip_quads(job, registers[i & 2], registers[(i & 2) + 1], 1, i % 2);
  for (int i = 0; i < 4; i++) registers[i] = zip_quads(job, pairs[i / 2], pairs[(i / 2) + 2], 2, i % 2);
}
