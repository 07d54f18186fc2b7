#include "core/view/tale/Names.h"

#include "core/base/Text.h"

#include <QRegularExpression>
#include <QSet>

namespace warledger::tale {
namespace {

/// The word that says what it is: "Host" in "Northern Host", and "Knights" in "Knights of the Vale".
QString headOf(const QString& name) {
    return name.section(" of ", 0, 0).section(' ', -1);
}

bool isGroupWord(const QString& word) {
    static const QSet<QString> groups =
        [](const QStringList& words) {
            return QSet<QString>(words.begin(), words.end());
        }(QString("alliance army band battalion brigade brotherhood cavalry clan coalition cohort column company "
                  "confederacy council crew crown crusade cult dead duchy empire expedition fleet folk foot force "
                  "gang garrison guard guild horde horse host infantry kingdom league legion levy militia mob navy "
                  "order pack party people realm rearguard regiment republic resistance swarm tribe undead union "
                  "vanguard warband watch")
              .split(' '));
    static const QRegularExpression plural("(?:[^aiosu'’]s|(?<!r)men|smen|folk)$");
    const QString lower = word.toLower();
    return groups.contains(lower) || (lower.size() > 3 && lower.contains(plural));
}

/// Whether it has what an article would give it, or can take none.
bool standsAlone(const QString& name) {
    static const QRegularExpression determined(R"(^(?:the|an?|another) |['’]s?\s|^[\d\[])",
                                               QRegularExpression::CaseInsensitiveOption);
    return name.isEmpty() || name.contains(determined) || name.front().unicode() >= 0x0370;
}

QString withArticle(const QString& name, bool wanted) {
    static const QRegularExpression article("^(?:The|An?|Another) ");
    if (name.contains(article))
        return name.front().toLower() + name.mid(1);
    return wanted && !standsAlone(name) ? fill(Text::tr("the %1"), name) : name;
}

bool isCommonNoun(const QString& word) {
    return !word.isEmpty() && word.front().isLower();
}

} // namespace

QString sideName(const QString& name) {
    const QString plain = name.simplified();
    if (plain == Text::tr("Unknown force"))
        return Text::tr("an unknown force");
    return withArticle(plain, isGroupWord(headOf(plain)) || isCommonNoun(headOf(plain)));
}

QString shortSideName(const QString& name) {
    const QString plain = name.simplified();
    const QString head = headOf(plain);
    if (plain == Text::tr("Unknown force"))
        return Text::tr("the strangers");
    const bool ofAllies =
        plain.contains(',') || (plain.contains(" and ") && isGroupWord(headOf(plain.section(" and ", 0, 0))));
    // A capital and a plural may be no more than the end of a place's name, as in "Ten Towns".
    const bool isProper = !isCommonNoun(head) && head.endsWith('s') && !plain.contains(" of ");
    return ofAllies || isProper || !isGroupWord(head) ? QString() : fill(Text::tr("the %1"), head);
}

QString placeName(const QString& name) {
    return withArticle(name.simplified(), false);
}

QString heroName(const QString& name) {
    const QString plain = name.simplified();
    return withArticle(plain, plain.contains(' ') && isCommonNoun(headOf(plain)) && !plain.contains(" the "));
}

QString troopsName(const QString& name) {
    const QString plain = name.simplified();
    return withArticle(plain, !plain.contains(" the ") || plain.contains(" of the "));
}

QString unitName(const QString& name) {
    static const QRegularExpression parts(R"(^(.+?)(?: \((\D.*)\))?( #?\d+| \(\d+\))?$)");
    const QRegularExpressionMatch match = parts.match(name.simplified());
    QString whole = troopsName(match.captured(1));
    if (!match.captured(2).isEmpty())
        whole = fill(Text::tr("%1 of %2"), whole, sideName(match.captured(2)));
    const bool isPart = !match.captured(3).isEmpty() && isGroupWord(headOf(match.captured(1)));
    return isPart ? fill(Text::tr("a company of %1"), whole) : whole;
}

} // namespace warledger::tale
