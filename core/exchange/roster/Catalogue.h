#pragma once

#include "core/base/Result.h"
#include "core/battle/Statistics.h"

#include <QHash>

#include <vector>

namespace warledger {

/// A kind of soldier, with statistics for both rule systems.
struct TroopType {
    QString name;
    QString group; ///< "Foot", "Undead", or the bestiary that it came from
    TroopStats stats;
    WL_FIELDS(TroopType, name, group, stats)
};

/// The troop types on offer in every campaign: the built-in ones, and the GM's own, which hide built-in ones of the
/// same name. Pointers into a catalogue are good until it changes.
class Catalogue {
public:
    static constexpr std::size_t mostOwnTypes = 20'000;

    /// Holds the built-in types alone.
    Catalogue() : Catalogue(std::vector<TroopType>()) {}
    explicit Catalogue(std::vector<TroopType> own);

    /// Gives this user's catalogue, which is read once and is only for the UI thread. If their file is damaged it
    /// holds the built-in types alone, and load() says why.
    static const Catalogue& current();
    static Result<Catalogue> load();
    static QString storagePath();

    /// Removes the GM's own types of these names, then stores `added`, each in place of its namesake.
    /// It starts from the file as it is now, so two windows keep each other's changes. Updates current().
    static Status store(const std::vector<TroopType>& added, const QStringList& removed = {});

    /// Lists the GM's own types, and then the built-in ones.
    const std::vector<TroopType>& types() const { return m_types; }
    bool isOwn(std::size_t position) const { return position < m_ownCount; }

    /// Finds the type of this name, in any case, singular or plural. Gives null if there is none.
    const TroopType* find(const QString& name) const;
    /// Finds the type of this name, or else the one that most of its words name, which must include the word for what
    /// the troops are: "young red dragon" is one of the Young dragons, and "dragon cultists" are nothing known.
    const TroopType* nearest(const QString& name) const;
    /// Suggests the types whose names begin with the text, and then those whose names contain it.
    std::vector<const TroopType*> suggest(const QString& typed, std::size_t most = 12) const;

private:
    std::vector<TroopType> m_types;
    std::size_t m_ownCount = 0;
    QHash<QString, std::size_t> m_byName;
    QHash<QString, std::size_t> m_bySingular;
};

/// Writes "worth 0.5 · AC 12 · HD 0.5 · attack +0 · morale 6", with ascending AC.
QString summaryOf(const TroopStats& stats);

} // namespace warledger
