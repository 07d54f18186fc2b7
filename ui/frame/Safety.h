#pragma once

// What the window tells the GM, and offers, when something is wrong with a campaign's file.

#include "core/storage/FileProblem.h"

#include <functional>

namespace warledger {

class MainWindow;

/// Gives the window's open campaign its banners, for failed writes, a replaced file, damage and failed backups, and
/// its menu items.
void guardCampaign(MainWindow& window);

/// Why a campaign did not open, and the button, if any, that leads on from there.
struct WayOut {
    QString message;
    QString actionText;
    std::function<void()> action;
};
WayOut wayOutOf(MainWindow& window, const QString& path, const FileError& error);

/// File › Restore a backup…, with or without an open campaign.
void restoreBackup(MainWindow& window);

} // namespace warledger
