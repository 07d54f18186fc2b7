#pragma once

#include <memory>

namespace warledger {

/// A large value that never changes, which copies share. Two are equal if their values are.
template <class T>
class Shared {
public:
    Shared() : m_value(usual()) {}
    explicit Shared(T value) : m_value(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }
    bool operator==(const Shared& other) const { return m_value == other.m_value || *m_value == *other.m_value; }

private:
    static const std::shared_ptr<const T>& usual() {
        static const std::shared_ptr<const T> value = std::make_shared<const T>();
        return value;
    }

    std::shared_ptr<const T> m_value;
};

} // namespace warledger
