# Where it is installed. What is in that namespace is the platform team's, and is left alone.
namespace: keda
