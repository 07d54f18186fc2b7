// Feeds text to the readers of JSON, XML and notes, and whatever is none of those to the reader of YAML.

#include "core/exchange/roster/structured/Structured.h"
#include "tests/fuzz/Fuzzing.h"

using namespace warledger;
using namespace warledger::fuzzing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const QString text = QString::fromUtf8(bytesOf(data, size));
    if (looksLikeJson(text))
        checkReading(readJson(text));
    else if (looksLikeXml(text))
        checkReading(readXml(text));
    else if (const NoteParts note = partsOfNote(text); note.frontMatter || !note.blocks.empty())
        checkReading(readNote(text));
    else
        checkReading(readYaml(text));
    return 0;
}
