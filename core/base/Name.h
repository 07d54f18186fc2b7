#pragma once

#include "core/base/Reflection.h"

#include <functional>

namespace warledger {

/// What a name is the name of. A Force is an army, a faction or a side, and Troops are a troop line or a unit.
WL_ENUM(NameKind, Force, Troops, Hero, Place, Battle, Other);

/// How a name is used in a sentence. Whatever is not given is guessed.
struct NameUsage {
    std::optional<QString> article; ///< "the", "les", or empty for none
    QString shortForm;              ///< as it stands in a sentence: "the Host", "Brandt"
    std::optional<bool> plural;
    bool operator==(const NameUsage&) const = default;
};

/// A name as the GM typed it, which also knows its article, its short form and its number. As a QString it is the
/// typed text, which suits a list or a heading. fill() fits it into a sentence.
class Name : public QString {
public:
    Name() = default;
    Name(NameKind kind, const QString& typed, NameUsage usage = {})
        : QString(typed), m_usage(std::move(usage)), m_kind(kind) {}
    /// Words that stand where a name would: "an unknown champion".
    static Name phrase(const QString& words, bool plural = false);
    /// The same with another text for lists and headings.
    static Name phrase(const QString& title, const QString& words, bool plural, const QString& shortForm = {});
    /// "the Elk tribe and Lonely Wood"
    static Name listOf(const std::vector<Name>& names);

    NameKind kind() const { return m_kind; }
    const NameUsage& usage() const { return m_usage; }
    /// "the Elk tribe", "Lonely Wood", and "the Barrows" for "The Barrows".
    QString inSentence() const;
    /// "the tribe", "Brandt", or empty where it has none.
    QString shortForm() const;
    bool isPlural() const;
    /// "12 Slingers", "1 Troll", "1 of the Slingers".
    Name counted(qint64 number) const;

private:
    NameUsage m_usage;
    QString m_words; ///< of a phrase
    NameKind m_kind = NameKind::Other;
};

/// Gives a typed name with what the GM has said of it.
using NameBook = std::function<Name(NameKind, const QString&)>;

/// All three parts, by the words of the name alone. A name that is not understood gets no article and no short form.
NameUsage guessUsage(NameKind kind, const QString& typed);

/// One argument of fill().
struct Filling {
    QString text;
    const Name* name = nullptr;
};
/// What fill() and fillClause() do when they are given a Name.
QString fillNames(const QString& pattern, const std::vector<Filling>& fillings, bool opensSentence);

} // namespace warledger
