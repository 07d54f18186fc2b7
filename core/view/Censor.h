#pragma once

#include "core/base/Name.h"
#include <QHash>
#include <QSet>
#include <QString>
#include <array>

namespace warledger {

/// Takes secret names out of what the GM has typed: titles, labels, notes and other names. A name is found whatever
/// its letter case, spacing, hyphens, apostrophes and invisible characters, and however its accents are encoded.
class Censor {
public:
    /// What stands in place of a secret name.
    static QString blank();

    /// An army or a hero: secret wherever it appears, even inside a longer name. So are its words: see hideWordsOf().
    void hideName(const QString& name);
    /// A kind of soldier: secret unless it is, or is part of, a name that is public.
    void hideKind(const QString& name);
    /// Each distinctive word of the name is secret, unless it is also a word of a name that is public. Short words,
    /// titles and words for a body of troops are not distinctive.
    void hideWordsOf(const QString& name);
    void allow(const QString& name);

    QString operator()(const QString& text) const;
    /// A name that holds a secret loses what the GM has said of it too. So does a short form or an article that holds
    /// one.
    Name operator()(const Name& name) const;

private:
    enum class Standing : quint8 { SecretWord, SecretKind, Public, SecretName };
    void add(const QString& name, Standing standing);
    /// By Standing, the length of the longest name that begins there, or 0.
    std::array<qsizetype, 4> longestAt(const QString& text, qsizetype at) const;

    QHash<QString, Standing> m_names;
    QHash<QChar, QList<qsizetype>> m_lengths; ///< of the names that begin with each letter, the shortest first
    QSet<QString> m_publicWords;
    bool m_hasSecrets = false;
};

} // namespace warledger
