#pragma once

// Declares `symbol` as the bytes of a file, with a 0 after them. The assembler copies them in; a compiler
// would take far longer over such a literal.
#define PASSERBY_EMBED(symbol, path)                                                    \
  asm(".pushsection .rodata\n" #symbol ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char symbol[]  // NOLINT(modernize-avoid-c-arrays)
