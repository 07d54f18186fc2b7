#include "ui/preferences/Preferences.h"

#include "core/base/platform/FileSystem.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QPointer>
#include <QStandardPaths>

#include <algorithm>

namespace warledger {

Preferences::Preferences(QObject* parent) : QObject(parent), m_settings(settingsFile(), QSettings::IniFormat) {}

Preferences& Preferences::instance() {
    static QPointer<Preferences> preferences;
    if (!preferences)
        preferences = new Preferences(QCoreApplication::instance());
    return *preferences;
}

void Preferences::store(const QString& key, const QVariant& value) {
    if (m_settings.value(key) == value)
        return;
    m_settings.setValue(key, value);
    if (key.startsWith("theme/"))
        applyTheme();
    emit changed();
}

Appearance Preferences::appearance() const {
    return m_settings.value("theme/dark").toBool() ? Appearance::Dark : Appearance::Light;
}

void Preferences::setAppearance(Appearance appearance) {
    store("theme/dark", appearance == Appearance::Dark);
}

int Preferences::textPercent() const {
    return std::clamp(m_settings.value("theme/textPercent", 100).toInt(), smallestText, largestText);
}

void Preferences::setTextPercent(int percent) {
    store("theme/textPercent", std::clamp(percent, smallestText, largestText));
}

void Preferences::applyTheme() const {
    theme::apply(appearance(), textPercent());
}

QPageSize::PageSizeId Preferences::paper() const {
    const bool usual = QLocale().measurementSystem() == QLocale::ImperialUSSystem;
    return m_settings.value("print/letter", usual).toBool() ? QPageSize::Letter : QPageSize::A4;
}

void Preferences::setPaper(QPageSize::PageSizeId paper) {
    store("print/letter", paper == QPageSize::Letter);
}

bool Preferences::showOdds() const {
    return m_settings.value("battle/showOdds", true).toBool();
}

void Preferences::setShowOdds(bool show) {
    store("battle/showOdds", show);
}

bool Preferences::showRuleHelp() const {
    return m_settings.value("battle/showRuleHelp", true).toBool();
}

void Preferences::setShowRuleHelp(bool show) {
    store("battle/showRuleHelp", show);
}

QStringList Preferences::recentFiles() const {
    return m_settings.value("files/recent").toStringList();
}

void Preferences::addRecentFile(const QString& path) {
    constexpr int kept = 8;
    QStringList files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    store("files/recent", files.mid(0, kept));
}

void Preferences::forgetRecentFile(const QString& path) {
    QStringList files = recentFiles();
    files.removeAll(path);
    store("files/recent", files);
}

QString Preferences::folder() const {
    for (const QString& folder : {m_settings.value("files/folder").toString(),
                                  QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)})
        if (!folder.isEmpty() && QFileInfo(folder).isDir())
            return folder;
    return QDir::homePath();
}

void Preferences::rememberFolderOf(const QString& path) {
    m_settings.setValue("files/folder", QFileInfo(path).absolutePath());
}

QVariant Preferences::layout(const QString& key) const {
    return m_settings.value("layout/" + key);
}

void Preferences::setLayout(const QString& key, const QVariant& state) {
    m_settings.setValue("layout/" + key, state);
}

} // namespace warledger
