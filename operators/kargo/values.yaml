# Where Kargo is installed.
namespace: kargo
