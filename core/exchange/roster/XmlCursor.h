#pragma once

#include "core/base/Result.h"

#include <QXmlStreamReader>

namespace warledger {

/// Wraps Qt's XML reader, and refuses deep nesting and files that declare entities.
class XmlCursor {
public:
    /// Takes text, or bytes in the encoding that the XML names.
    template <class Source>
    explicit XmlCursor(const Source& source) : m_reader(source) {}

    /// Moves to the next token. False at the end, or after an error.
    bool next();
    /// Moves to the next element inside the one that is open at that depth. False once that one has ended.
    bool nextWithin(int depth);
    /// Reads to the end of the element that has just begun, and gives all the text in it.
    QString text();
    void skip() { text(); }

    /// How many elements are open. One that has just begun counts.
    int depth() const { return m_depth; }
    bool is(QStringView name) const { return m_reader.name() == name; }
    /// Gives the attribute of that name in any namespace.
    QString attribute(QStringView name) const;
    const QXmlStreamReader& reader() const { return m_reader; }
    Status status() const;

private:
    QXmlStreamReader m_reader;
    int m_depth = 0;
};

} // namespace warledger
