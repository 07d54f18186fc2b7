#pragma once

#include "core/campaign/Campaign.h"

#include <memory>
#include <mutex>

namespace warledger {

/// The last thing that was worked out from a campaign's places, junctions and routes, which seldom change and may be
/// thousands. `Key` is whatever else it depends on. Any thread may use it.
template <class Made, class Key>
class KeptForMap {
public:
    /// The one that is kept, if the map and the key are as they were, or else what `make()` returns.
    template <class Make>
    std::shared_ptr<const Made> get(const Campaign& campaign, const Key& key, const Make& make) {
        const std::scoped_lock lock(m_mutex);
        if (!m_made || key != m_key || !campaign.places().changesSince(m_places).isEmpty() ||
            !campaign.table<Junction>().changesSince(m_junctions).isEmpty() ||
            !campaign.table<Route>().changesSince(m_routes).isEmpty())
            m_made = std::make_shared<const Made>(make());
        m_key = key;
        m_places = campaign.places();
        m_junctions = campaign.table<Junction>();
        m_routes = campaign.table<Route>();
        return m_made;
    }

private:
    std::mutex m_mutex;
    Key m_key{};
    Table<Place> m_places;
    Table<Junction> m_junctions;
    Table<Route> m_routes;
    std::shared_ptr<const Made> m_made;
};

} // namespace warledger
