#pragma once

#include "core/base/Result.h"

#include <QXmlStreamReader>

namespace warledger {

/// Qt's XML reader, which here gives up at deep nesting and at entities of the file's own making.
class XmlCursor {
public:
    /// Bytes, whose encoding the XML names, or text.
    template <class Source>
    explicit XmlCursor(const Source& source) : m_reader(source) {}

    /// Moves to the next token. False at the end, or after an error.
    bool next();
    /// Moves to the next element inside the one that is open at that depth. False once that one has ended.
    bool nextWithin(int depth);
    /// All the text in the element that has just begun, to its end.
    QString text();
    void skip();

    /// How many elements are open. One that has just begun counts.
    int depth() const { return m_depth; }
    bool is(QStringView name) const { return m_reader.name() == name; }
    /// Whatever its namespace.
    QString attribute(QStringView name) const;
    const QXmlStreamReader& reader() const { return m_reader; }
    Status status() const;

private:
    QXmlStreamReader m_reader;
    int m_depth = 0;
};

} // namespace warledger
