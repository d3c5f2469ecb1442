"""Speed and accuracy measurements. Run each as a module: `python -m benchmarks.speed CORPUS`."""
