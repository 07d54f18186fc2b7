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

    /// The built-in types alone.
    Catalogue();
    explicit Catalogue(std::vector<TroopType> own);

    /// With the GM's own types, as stored for this user. Read once; for the UI thread. If their file is damaged it
    /// holds the built-in types alone, and load() says why.
    static const Catalogue& current();
    static Result<Catalogue> load();
    static QString storagePath();

    /// Removes the GM's own types of these names, then stores `added`, each in place of its namesake.
    /// It starts from the file as it is now, so two windows keep each other's changes. Updates current().
    static Status store(const std::vector<TroopType>& added, const QStringList& removed = {});

    /// The GM's own first.
    const std::vector<TroopType>& types() const { return m_types; }
    bool isOwn(std::size_t position) const { return position < m_ownCount; }

    /// The type of this name, in any case, singular or plural. Null if there is none.
    const TroopType* find(const QString& name) const;
    /// For a completer: names that begin with the text, then those that contain it. Everything, for empty text.
    std::vector<const TroopType*> suggest(const QString& typed, std::size_t most = 12) const;

private:
    std::vector<TroopType> m_types;
    std::size_t m_ownCount = 0;
    QHash<QString, std::size_t> m_byName;
    QHash<QString, std::size_t> m_bySingular;
};

/// "worth 0.5 · AC 12 · HD 0.5 · attack +0 · morale 6", with ascending AC.
QString summaryOf(const TroopStats& stats);

} // namespace warledger
