"""What is particular to each paper. Nothing here is needed to analyse a study of your own."""
