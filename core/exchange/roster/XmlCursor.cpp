#include "core/exchange/roster/XmlCursor.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

namespace warledger {

bool XmlCursor::next() {
    if (m_reader.atEnd())
        return false;
    const QXmlStreamReader::TokenType token = m_reader.readNext();
    if (token == QXmlStreamReader::StartElement && ++m_depth > limits::jsonDepth)
        m_reader.raiseError(fill(Text::tr("It is nested deeper than the limit of %1 levels."), limits::jsonDepth));
    else if (token == QXmlStreamReader::EndElement)
        --m_depth;
    else if (token == QXmlStreamReader::DTD && m_reader.text().contains('['))
        m_reader.raiseError(Text::tr("It declares entities or elements of its own, which Warledger does not read."));
    return !m_reader.hasError();
}

bool XmlCursor::nextWithin(int depth) {
    while (m_depth >= depth && next())
        if (m_reader.isStartElement())
            return true;
    return false;
}

QString XmlCursor::text() {
    QString all;
    for (const int depth = m_depth; m_depth >= depth && next();)
        if (m_reader.isCharacters())
            all += m_reader.text();
    return all;
}

QString XmlCursor::attribute(QStringView name) const {
    for (const QXmlStreamAttribute& each : m_reader.attributes())
        if (each.name() == name)
            return each.value().toString();
    return {};
}

Status XmlCursor::status() const {
    if (!m_reader.hasError())
        return {};
    return fail(fill(Text::tr("The XML cannot be read: line %1, column %2: %3"), m_reader.lineNumber(),
                     m_reader.columnNumber(), m_reader.errorString()));
}

} // namespace warledger
