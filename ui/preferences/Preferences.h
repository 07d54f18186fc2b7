#pragma once

#include "ui/theme/Theme.h"

#include <QObject>
#include <QPageSize>
#include <QSettings>
#include <QStringList>

namespace warledger {

/// What this user likes, on this computer, in every campaign. Setters store the value at once.
class Preferences : public QObject {
    Q_OBJECT
public:
    static constexpr int smallestText = 85;
    static constexpr int largestText = 150;

    /// It lives as long as the application object.
    static Preferences& instance();

    Appearance appearance() const;
    void setAppearance(Appearance appearance);
    int textPercent() const;
    void setTextPercent(int percent);
    /// Styles the application as these preferences say.
    void applyTheme() const;

    /// A4 or Letter. Until one is chosen, it follows the locale.
    QPageSize::PageSizeId paper() const;
    void setPaper(QPageSize::PageSizeId paper);
    bool showOdds() const;
    void setShowOdds(bool show);
    bool showRuleHelp() const;
    void setShowRuleHelp(bool show);

    /// Newest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);
    void forgetRecentFile(const QString& path);

    /// Where file dialogs open.
    QString folder() const;
    void rememberFolderOf(const QString& path);

    /// A window's geometry, a splitter's state and the like, under a key of the caller's. It emits nothing.
    QVariant layout(const QString& key) const;
    void setLayout(const QString& key, const QVariant& state);

signals:
    void changed();

private:
    explicit Preferences(QObject* parent);
    void store(const QString& key, const QVariant& value);
    QSettings m_settings;
};

} // namespace warledger
