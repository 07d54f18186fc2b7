#pragma once

#include "core/campaign/war/Balance.h"
#include "core/view/CampaignView.h"
#include "core/view/MapView.h"

namespace warledger {

// What one commander is told: how their army stands, and what is new to them since their last dispatch.

struct DispatchView {
    struct Line {
        QString text;
        // For a sighting that scouts made, which the GM can strike out
        ArmyId seen;
        ArmyId scouts;
        DaySpan days;
    };
    struct Section {
        QString title;
        std::vector<Line> lines;
    };

    HeroId hero;
    Day day = 1;
    QString title; ///< "Dispatch for Leif, 12 Seedtime 412"
    std::vector<Section> sections;
    int news = 0;  ///< how many sightings, letters and items of news are new
    QString facts; ///< as SentDispatch keeps them
    MapView map;
    std::vector<QPointF> surroundings; ///< points that its picture must hold; none for the whole map

    /// The title and the sections as plain text.
    QString text() const;
};

/// Today's, for any hero. With no dispatch sent yet, it has the latest of all that they know.
DispatchView dispatchFor(const Campaign& campaign, HeroId hero);
/// Stores it, so that the next one begins where it ends. The GM's line is cleared.
Status markAsSent(Campaign& campaign, const DispatchView& dispatch);
/// Takes a sighting by scouts out of the dispatch, for every army of the commander's that made it.
Status strikeOut(Campaign& campaign, HeroId hero, const DispatchView::Line& line);
/// False if a correction has since undone anything that it told. What was entered later on its day is no correction.
bool isStillTrue(const Campaign& campaign, const SentDispatch& sent);

} // namespace warledger
