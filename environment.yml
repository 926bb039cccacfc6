# The conda route. A test holds these versions equal to those in requirements.lock.
name: conflearn
channels:
  - conda-forge
dependencies:
  - python=3.11
  - nodejs # for `experiment`
  - matplotlib-base=3.11.2
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=3.0.6
  - scipy=1.17.1
  - statsmodels=0.15.0
  - pip
  - pip:
      - arviz-stats==0.8.0
      - jinja2==3.1.6
      - markupsafe==3.0.4
      - cloudpickle==3.1.3
      - pillow==13.0.0
      - grimp==3.21
      - pydantic==2.14.4
      - openpyxl==3.1.5
      - h5py==3.16.0
      - python-calamine==0.11.0
      - xlrd==2.0.2
      - pyyaml==6.0.5
      - snakemake==9.27.2
      - snakemake-executor-plugin-slurm==2.8.0
