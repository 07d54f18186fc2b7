#pragma once

#include <QHash>
#include <QString>

namespace warledger {

/// Takes secret names out of what the GM has typed: titles, labels, notes and other names. A name is found whatever
/// its letter case, spacing, hyphens, apostrophes and invisible characters, and however its accents are encoded.
class Censor {
public:
    /// An army, a hero or a place: secret wherever it appears, even inside a longer name.
    void hideName(const QString& name);
    /// A kind of soldier: secret unless it is, or is part of, a name that is public.
    void hideKind(const QString& name);
    void allow(const QString& name);

    QString operator()(const QString& text) const;

private:
    enum class Standing : quint8 { SecretKind, Public, SecretName };
    void add(const QString& name, Standing standing);
    qsizetype longestAt(const QString& text, qsizetype at, Standing standing) const;

    QHash<QChar, QHash<QString, Standing>> m_byInitial;
    bool m_hasSecrets = false;
};

} // namespace warledger
